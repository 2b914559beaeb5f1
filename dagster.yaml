# Read by `dagster dev` when DAGSTER_HOME is not set. assets/dagster.yaml is the shared instance's.
telemetry:
  enabled: false
