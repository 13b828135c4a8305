models:
  - name: stories
    description: One row per story, which is the articles on one event.
    config:
      contract: {enforced: true}
    columns:
      - name: story_id
        data_type: varchar
        description: Never changes.
      - name: headline
        data_type: varchar
        description: That of its first article, as it reads now.
      - name: articles
        data_type: bigint
        description: How many articles it has.
      - name: outlets
        data_type: bigint
        description: How many outlets they are from.
      - name: voices
        data_type: bigint
        description: How many of those outlets are independent. Copies of one text count once.
      - name: first_published_at
        data_type: timestamp
        description: When its first article came out, in UTC.
      - name: last_published_at
        data_type: timestamp
        description: When its latest did.
