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
        description: >-
          ruling, dismissal, take, hand_back, promote, check, ask or preview. These have rows in desk_changes: feed,
          feed_list, pause_feed, resume_feed, remove_feed, upload, site, starter_sources, withdraw, remove_source,
          settings, test_email and run.
      - name: made_by
        data_type: varchar
        description: Who made it.
      - name: subject
        data_type: varchar
        description: A claim's id or text, the id of a finding or a rule set, or the name of what was changed.
      - name: error
        data_type: varchar
        description: Why it was refused. Null when it was carried out.
      - name: made_at
        data_type: timestamp
        description: In UTC.
      - name: done_at
        data_type: timestamp
        description: In UTC.
