models:
  - name: desk_requests
    description: >-
      One row per request from the desk's pages that has been carried out or refused.
    config:
      contract: {enforced: true}
    columns:
      - name: request_id
        data_type: varchar
        description: The request.
        data_tests: [unique]
      - name: kind
        data_type: varchar
        description: ruling, dismissal, feed, promote, check, ask or preview.
      - name: made_by
        data_type: varchar
        description: Who made it.
      - name: subject
        data_type: varchar
        description: A claim's id or text, a feed's address, or the id of a finding or a rule set.
      - name: error
        data_type: varchar
        description: Why it was refused. Null when it was carried out.
      - name: made_at
        data_type: timestamp
        description: In UTC.
      - name: done_at
        data_type: timestamp
        description: In UTC.
