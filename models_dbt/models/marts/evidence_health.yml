models:
  - name: evidence_health
    description: >-
      One row per trusted source.
    config:
      contract: {enforced: true}
    columns:
      - name: source
        data_type: varchar
        description: Its name.
        data_tests: [unique]
      - name: is_healthy
        data_type: boolean
        description: The last reading of every part of it worked.
      - name: documents
        data_type: bigint
        description: How many documents and tables can be cited.
      - name: passages
        data_type: bigint
        description: How many passages they make.
      - name: last_success_at
        data_type: timestamp
        description: When its stalest part was last read, in UTC.
      - name: last_error
        data_type: varchar
        description: Why the last reading failed.
      - name: needs_attention
        data_type: boolean
        description: That failure will not pass by itself, as when a refresh was held back.
      - name: series
        data_type: bigint
        description: How many series its tables give.
