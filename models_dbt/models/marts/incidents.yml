models:
  - name: incidents
    description: >-
      One row per failure of a step of the cycle.
    config:
      contract: {enforced: true}
    columns:
      - name: happened_at
        data_type: timestamp
        description: In UTC.
      - name: step
        data_type: varchar
        description: The step or Airflow task.
      - name: message
        data_type: varchar
        description: What went wrong.
        data_tests: [not_null]
      - name: is_delivery
        data_type: boolean
        description: A message did not go. That leaves nothing unchecked, so it is no gap in the report.
