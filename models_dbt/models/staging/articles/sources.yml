sources:
  - name: articles
    schema: live
    tables:
      - name: articles
      - name: feeds
      - name: feed_states
