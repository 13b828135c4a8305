sources:
  - name: setup
    schema: raw
    tables:
      - name: changes
      - name: feed_pauses
      - name: table_series
