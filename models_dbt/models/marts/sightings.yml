models:
  - name: sightings
    description: One row per claim and article that makes it, as the article reads now. sighting_history also has the rest.
    config:
      contract: {enforced: true}
    data_tests:
      - unique:
          name: unique_sightings_claim_and_article
          arguments: {column_name: "claim_id || '/' || article_id"}
    columns:
      - {name: claim_id, data_type: varchar, description: The claim., data_tests: [not_null]}
      - name: article_id
        data_type: varchar
        description: The article that makes it.
        data_tests:
          - not_null
          - relationships:
              arguments: {to: "ref('articles')", field: article_id}
      - {name: publisher, data_type: varchar, description: The article's outlet.}
      - {name: title, data_type: varchar, description: The article's headline.}
      - {name: url, data_type: varchar, description: The article's address.}
      - {name: speaker, data_type: varchar, description: Whom the article quotes. Null when it speaks for itself.}
      - {name: wording, data_type: varchar, description: The sentence as printed., data_tests: [not_null]}
      - name: part
        data_type: varchar
        description: Whether the sentence is in the title, the full text or the feed's summary.
        data_tests:
          - accepted_values:
              arguments: {values: [title, text, summary]}
      - name: start_offset
        data_type: integer
        description: Characters before the sentence in that part. Null once the full text has displaced the summary.
      - {name: end_offset, data_type: integer, description: Characters up to the sentence's end.}
      - name: seen_at
        data_type: timestamp
        description: When the article was published, or else when Teller first saw the sentence. In UTC.
        data_tests: [not_null]
      - name: is_first
        data_type: boolean
        description: True for the claim's earliest sighting. No row has it when an edit has ended that one.
      - name: is_dated
        data_type: boolean
        description: True when seen_at is the outlet's own date, and false when it is the time that Teller first saw it.
