models:
  - name: feed_pauses
    description: >-
      One row per feed that is paused, or once was. A paused feed is not in feed_health.
    config:
      contract: {enforced: true}
    columns:
      - name: feed_id
        data_type: varchar
        description: The feed.
      - name: title
        data_type: varchar
        description: Its name.
      - name: url
        data_type: varchar
        description: Its address or path, without any password.
      - name: is_paused
        data_type: boolean
        description: False once it is resumed.
      - name: changed_at
        data_type: timestamp
        description: When it was last paused or resumed, in UTC.
