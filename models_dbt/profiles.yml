teller:
  target: warehouse
  outputs:
    warehouse:
      type: duckdb
      path: "{{ env_var('TELLER_WAREHOUSE') }}"
      schema: main
      threads: 1
      # dbt has a process of its own, whose end closes the file. Opening it for each node doubles the time.
      keep_open: true
      config_options:
        storage_compatibility_version: v1.4.0
      settings:
        TimeZone: UTC
