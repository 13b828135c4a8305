sources:
  - name: operations
    schema: raw
    tables:
      - name: requests
      - name: deliveries
      - name: data_checks
      - name: parts
      - name: fetch_attempts
        config:
          loaded_at_field: recorded_at
          freshness:
            warn_after: {count: 2, period: hour}
            error_after: {count: 24, period: hour}

  - name: failures
    schema: live
    tables:
      - name: failures
