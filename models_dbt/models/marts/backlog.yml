models:
  - name: backlog
    description: >-
      One row per claim from the feeds that has no verdict yet, less those in `failures`.
    config:
      contract: {enforced: true}
    columns:
      - name: claim_id
        data_type: varchar
        description: The claim.
        data_tests: [unique]
      - name: claim
        data_type: varchar
        description: Its text.
      - name: checkworthiness
        data_type: double
        description: How much it reads as a fact worth checking, from 0 to 1.
      - name: outlets
        data_type: bigint
        description: How many outlets carry it.
      - name: waiting_since
        data_type: timestamp
        description: When it was found, in UTC.
