sources:
  - name: articles
    schema: live
    tables:
      - name: articles
      - name: feeds
      - name: feed_states
  - name: polls
    schema: raw
    tables:
      - name: listings
