"""The few calls that differ between POSIX and Windows."""
