models:
  - name: rule_drift
    description: >-
      One row per rule on either side of each change of the live rule set.
    config:
      contract: {enforced: true}
    columns:
      - name: promoted_at
        data_type: timestamp
        description: When the new rule set went live, in UTC.
      - name: day
        data_type: date
        description: In the desk's time zone.
      - name: rule_set_id
        data_type: varchar
        description: The new rule set.
      - name: previous_rule_set_id
        data_type: varchar
        description: The one that it replaced.
      - name: reason
        data_type: varchar
        description: Why it went live.
      - name: setting
        data_type: varchar
        description: evidence or triage.
      - name: rule_id
        data_type: varchar
        description: The rule.
      - name: sentence
        data_type: varchar
        description: The rule in words.
      - name: change
        data_type: varchar
        description: added, removed, reweighted or unchanged.
      - name: previous_weight
        data_type: double
        description: Its weight before.
      - name: weight
        data_type: double
        description: Its weight after.
