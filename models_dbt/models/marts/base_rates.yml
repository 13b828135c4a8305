models:
  - name: base_rates
    description: >-
      One row per base rate that risk has been calibrated to.
    config:
      contract: {enforced: true}
    columns:
      - name: set_at
        data_type: timestamp
        description: When it came into force, in UTC.
      - name: base_rate
        data_type: double
        description: The share of the desk's claims that are taken to be false.
        data_tests: [not_null]
      - name: setting
        data_type: double
        description: The share that the settings gave.
      - name: spot_checks
        data_type: integer
        description: How many ruled spot checks it was drawn towards. 0 when there were too few.
      - name: ruled_false
        data_type: integer
        description: How many of those were ruled false.
      - name: is_current
        data_type: boolean
        description: Whether it is in force.
