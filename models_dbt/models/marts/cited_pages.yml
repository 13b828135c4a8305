models:
  - name: cited_pages
    description: >-
      One row per link from an article to a trusted host, with what last became of it.
    config:
      contract: {enforced: true}
    columns:
      - name: article_id
        data_type: varchar
        description: The article. One that was checked on request has an id that is not in `articles`.
      - name: link
        data_type: varchar
        description: The address that the article gives.
      - name: state
        data_type: varchar
        description: One of read, failed, waiting and skipped. Only a page that was read is evidence.
        data_tests:
          - accepted_values:
              arguments:
                values: [read, failed, waiting, skipped]
      - name: cause
        data_type: varchar
        description: Why it was not read, or which part of it was not.
      - name: url
        data_type: varchar
        description: For a page that was read, where the redirects ended. It is the `url` in `citations`.
      - name: tried_at
        data_type: timestamp
        description: When it came to that state, in UTC.
