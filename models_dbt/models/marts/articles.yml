models:
  - name: articles
    description: One row per article, as it reads now.
    config:
      contract: {enforced: true}
    columns:
      - name: article_id
        data_type: varchar
        description: Stays the same through edits.
        data_tests: [unique, not_null]
      - {name: title, data_type: varchar, description: The headline.}
      - {name: url, data_type: varchar, description: The article's address.}
      - {name: published_at, data_type: timestamp, description: In UTC.}
      - {name: language, data_type: varchar, description: ISO 639-1 code.}
