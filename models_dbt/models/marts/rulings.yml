models:
  - name: rulings
    description: >-
      One row per ruling that an editor has made or undone.
    config:
      contract: {enforced: true}
    columns:
      - name: claim_id
        data_type: varchar
        description: The claim.
        data_tests: [not_null]
      - name: claim
        data_type: varchar
        description: Its text.
      - name: ruling
        data_type: varchar
        description: true, false, misleading or dismissed. Null for an undo.
      - name: editor
        data_type: varchar
        description: Who ruled.
      - name: reason
        data_type: varchar
        description: Why.
      - name: ruled_at
        data_type: timestamp
        description: In UTC.
        data_tests: [not_null]
      - name: is_current
        data_type: boolean
        description: It is the claim's latest.
