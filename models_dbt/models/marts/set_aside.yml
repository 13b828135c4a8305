models:
  - name: set_aside
    description: >
      One row per sentence that is not checked for a stated reason, as its article reads now.
      An article from a satirical feed has one row, for its headline.
    config:
      contract: {enforced: true}
    columns:
      - name: article_id
        data_type: varchar
        description: The article that holds the sentence.
        data_tests:
          - not_null
          - relationships:
              arguments: {to: "ref('articles')", field: article_id}
      - {name: publisher, data_type: varchar, description: The article's outlet.}
      - {name: title, data_type: varchar, description: The article's headline.}
      - {name: url, data_type: varchar, description: The article's address.}
      - name: wording
        data_type: varchar
        description: The sentence as printed or, when the reason is ungrounded, what the language model made of it.
        data_tests: [not_null]
      - name: reason
        data_type: varchar
        description: One of question, prediction, opinion, debunked, satire, needs_context, ungrounded and signpost.
        data_tests:
          - not_null
          - accepted_values:
              arguments:
                values: [question, prediction, opinion, debunked, satire, needs_context, ungrounded, signpost]
      - name: part
        data_type: varchar
        description: Whether the sentence is in the title, the full text or the feed's summary.
      - {name: start_offset, data_type: integer, description: Characters before the sentence in that part.}
      - {name: end_offset, data_type: integer, description: Characters up to the sentence's end.}
      - {name: set_aside_at, data_type: timestamp, description: When the article was read. In UTC.}
