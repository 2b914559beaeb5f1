load_from:
  - python_module:
      module_name: embedeval_dagster.assets
      location_name: embedeval_dagster.assets
