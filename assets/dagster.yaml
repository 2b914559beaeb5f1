# EmbedEval writes this file into its Dagster instance, and puts it back when it was changed.
telemetry:
  enabled: false
nux:
  enabled: false

# A killed run would hold its place in a limited queue for ever. The store's locks order the work.
concurrency:
  runs:
    max_concurrent_runs: -1

# Capturing standard output starts helper processes, and takes the terminal from the progress bar.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
python_logs:
  managed_python_loggers: [embedeval_dagster]

retention:
  sensor:
    purge_after_days:
      skipped: 1
