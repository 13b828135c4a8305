models:
  - name: daily_verdicts
    description: >-
      One row per day and status, counting the claims from the feeds that were first scored on that day.
      It is the machine's record, so neither a ruling nor a later correction changes it.
    config:
      contract: {enforced: true}
    columns:
      - name: day
        data_type: date
        description: In the desk's time zone.
        data_tests: [not_null]
      - name: status
        data_type: varchar
        description: The claims' status at the end of that day.
      - name: claims
        data_type: bigint
        description: How many.
      - name: with_evidence
        data_type: bigint
        description: How many of them had a relevant passage.
      - name: mean_risk
        data_type: double
        description: Their mean risk, which steps when the base rate changes.
      - name: mean_rule_risk
        data_type: double
        description: Their mean risk on the rules' own scale, which no base rate moves. Use this for trends.
