models:
  - name: data_checks
    description: >-
      One row per run of the Great Expectations checks or of dbt's tests.
    config:
      contract: {enforced: true}
    columns:
      - name: check_number
        data_type: bigint
        description: Rises in the order of running.
        data_tests: [unique]
      - name: suite
        data_type: varchar
        description: training, daily (ingestion and scoring) or marts (dbt's tests).
      - name: failures
        data_type: "varchar[]"
        description: What failed, in words. Empty when all passed.
      - name: checked_at
        data_type: timestamp
        description: In UTC.
