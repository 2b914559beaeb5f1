"""The Linux kernel as a driver module sees it, on one CPU."""
