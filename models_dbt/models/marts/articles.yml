models:
  - name: articles
    description: One row per article, as it reads now.
    config:
      contract: {enforced: true}
    columns:
      - name: article_id
        data_type: varchar
        description: Stays the same through edits, and across the feeds that list the article.
        data_tests: [unique, not_null]
      - name: title
        data_type: varchar
        description: The headline. For an entry that has none, its opening words or its address.
        data_tests: [not_null]
      - {name: url, data_type: varchar, description: "The article's address, without tracking parameters."}
      - name: published_at
        data_type: timestamp
        description: In UTC. Null when the feed gives no date, or one that is unreadable or implausible.
      - {name: language, data_type: varchar, description: ISO 639-1 code. Null when there is no text.}
      - name: publisher
        data_type: varchar
        description: The outlet's name, the same for all of its feeds.
        data_tests: [not_null]
      - {name: feed_id, data_type: varchar, description: The feed that listed it first.}
      - name: first_seen_at
        data_type: timestamp
        description: When Teller first stored it, in UTC.
        data_tests: [not_null]
      - name: changed_at
        data_type: timestamp
        description: When its headline or text last changed, in UTC. Null if they never have.
      - name: skip_reason
        data_type: varchar
        description: Why it is not checked (language, old or satire). Null for an article that is checked.
        data_tests:
          - accepted_values: {arguments: {values: [language, old, satire]}}
      - {name: categories, data_type: "varchar[]", description: The tags and sections that its feeds give it.}
      - name: text
        data_type: varchar
        description: The body as plain text, with a blank line between paragraphs.
      - name: text_source
        data_type: varchar
        description: Where the text is from (page, feed for a whole text in the feed, or summary).
        data_tests:
          - accepted_values: {arguments: {values: [page, feed, summary]}}
      - {name: text_note, data_type: varchar, description: Why the text is only the summary.}
