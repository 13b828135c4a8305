models:
  - name: rule_edits
    description: >-
      One row per difference between two rule sets: each that went live and the one before, and the live one
      and any other.
    config:
      contract: {enforced: true}
    columns:
      - name: previous_rule_set_id
        data_type: varchar
        description: The rule set that was, or would be, replaced.
      - name: rule_set_id
        data_type: varchar
        description: The one that replaces it.
      - name: edit_number
        data_type: bigint
        description: The order in which to read the differences.
      - name: setting
        data_type: varchar
        description: evidence or triage.
      - name: previous_rule_id
        data_type: varchar
        description: The rule before. Null for a new rule, and for a part of the whole set.
      - name: rule_id
        data_type: varchar
        description: The rule after. It differs once a condition is added, deleted or negated.
      - name: sentence
        data_type: varchar
        description: The rule in words.
      - name: kind
        data_type: varchar
        description: >-
          Of the whole set, threshold, calibration or question. Of a rule, rule, condition, risk, status or weight.
      - name: part
        data_type: varchar
        description: What differs, in words.
      - name: was
        data_type: varchar
        description: Its value before. Null if it is new.
      - name: became
        data_type: varchar
        description: Its value after. Null if it is gone.
      - name: edit
        data_type: varchar
        description: >-
          The three as a line, such as "Threshold disputes: 0.9 → 0.95".
