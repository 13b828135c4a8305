models:
  - name: story_tallies
    description: One row per running count that a version of an article gave, such as a toll.
    config:
      contract: {enforced: true}
    columns:
      - name: story_id
        data_type: varchar
        description: The story.
      - name: about
        data_type: varchar
        description: What is counted.
      - name: written_at
        data_type: timestamp
        description: When that version came out, in UTC.
      - name: value
        data_type: double
        description: The count.
      - name: words
        data_type: varchar
        description: The count as written.
      - name: sentence
        data_type: varchar
        description: The headline or sentence that gives it.
      - name: article_id
        data_type: varchar
        description: The article.
      - name: publisher
        data_type: varchar
        description: Its outlet.
      - name: url
        data_type: varchar
        description: Its address.
