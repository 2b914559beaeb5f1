import signal

# A shell starts background jobs with Ctrl-C ignored; the commands under test would inherit it.
signal.signal(signal.SIGINT, signal.default_int_handler)
