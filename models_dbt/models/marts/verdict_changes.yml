models:
  - name: verdict_changes
    description: >-
      One row per change of a claim's status or ruling, and per claim that a correction replaced.
    config:
      contract: {enforced: true}
    columns:
      - name: claim_id
        data_type: varchar
        description: The claim.
      - name: claim
        data_type: varchar
        description: Its text.
      - name: changed_at
        data_type: timestamp
        description: In UTC.
      - name: day
        data_type: date
        description: In the desk's time zone.
      - name: cause
        data_type: varchar
        description: article, evidence, rules, models or editor.
        data_tests:
          - accepted_values:
              arguments:
                values: [article, evidence, rules, models, editor]
      - name: was
        data_type: varchar
        description: The status or ruling before. For a correction, the status of the claim that it replaced.
      - name: became
        data_type: varchar
        description: The status or ruling after. Null when a ruling was undone.
      - name: detail
        data_type: varchar
        description: The earlier wording, the new rule set, or the editor and their reason.
