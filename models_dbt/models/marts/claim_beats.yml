models:
  - name: claim_beats
    description: One row per claim and beat that it is on.
    config:
      contract: {enforced: true}
    columns:
      - name: claim_id
        data_type: varchar
        description: The claim.
      - name: beat
        data_type: varchar
        description: The beat's name in teller.toml.
      - name: reason
        data_type: varchar
        description: Its subject, or the watched name that it has.
      - name: claim
        data_type: varchar
        description: The claim's words.
