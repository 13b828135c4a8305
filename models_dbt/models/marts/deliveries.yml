models:
  - name: deliveries
    description: >-
      One row per report or alert and channel, with how its last attempt went.
    config:
      contract: {enforced: true}
    columns:
      - name: message_key
        data_type: varchar
        description: Names the message, and its day.
        data_tests: [not_null]
      - name: channel
        data_type: varchar
        description: email or webhook.
      - name: subject
        data_type: varchar
        description: Its subject line.
      - name: state
        data_type: varchar
        description: sent, failed (it is tried again) or sending (cut off, so it may have arrived, and is not tried again).
      - name: detail
        data_type: varchar
        description: Why it failed, or which recipients were refused.
      - name: attempts
        data_type: bigint
        description: How many times it was tried.
      - name: last_attempt_at
        data_type: timestamp
        description: In UTC.
