"""C source -> firmware image, with nothing of the host in reach."""
