teller:
  target: warehouse
  outputs:
    warehouse:
      type: duckdb
      path: "{{ env_var('TELLER_WAREHOUSE') }}"
      schema: main
      threads: 1
      keep_open: false
      config_options:
        storage_compatibility_version: v1.4.0
      settings:
        TimeZone: UTC
