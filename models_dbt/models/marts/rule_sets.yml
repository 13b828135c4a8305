models:
  - name: rule_sets
    description: >-
      One row per rule set that has been recorded.
    config:
      contract: {enforced: true}
    columns:
      - name: rule_set_id
        data_type: varchar
        description: The rule set.
        data_tests: [unique]
      - name: state
        data_type: varchar
        description: live, retired (it was live), waiting (for approval) or recorded.
      - name: rules
        data_type: bigint
        description: How many rules it has.
      - name: provenance
        data_type: varchar
        description: Where it came from.
      - name: assessment
        data_type: varchar
        description: How it compared with the live rules when it was trained.
      - name: created_at
        data_type: timestamp
        description: When it was recorded, in UTC.
      - name: last_promoted_at
        data_type: timestamp
        description: When it last went live, in UTC.
      - name: reason
        data_type: varchar
        description: Why it last went live.
