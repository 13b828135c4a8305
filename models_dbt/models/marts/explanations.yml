models:
  - name: explanations
    description: >-
      One row per kind of explanation of each claim's latest verdict.
    config:
      contract: {enforced: true}
    columns:
      - name: claim_id
        data_type: varchar
        description: The claim.
      - name: verdict_id
        data_type: varchar
        description: The verdict.
      - name: kind
        data_type: varchar
        description: rule, for the one built from the rule and the quotes.
      - name: explanation
        data_type: varchar
        description: The text.
