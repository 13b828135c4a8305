models:
  - name: source_documents
    description: >-
      One row per document or table that an origin holds now.
    config:
      contract: {enforced: true}
    columns:
      - name: origin_id
        data_type: varchar
        description: Its row in source_origins.
      - name: document_id
        data_type: varchar
        description: The document.
      - name: position
        data_type: bigint
        description: Orders an origin's documents, and so the rows of a table.
      - name: source
        data_type: varchar
        description: The name shown beside its quotes.
      - name: title
        data_type: varchar
        description: As it was read.
      - name: url
        data_type: varchar
        description: Where it was published.
      - name: published_at
        data_type: timestamp
        description: In UTC. Null when it gives no date.
      - name: rating_wording
        data_type: varchar
        description: A fact-check's rating, in its own words.
      - name: passages
        data_type: bigint
        description: How many passages can be quoted. A table of figures has none.
      - name: first_passages
        data_type: varchar[]
        description: The first three.
      - name: series_ids
        data_type: varchar[]
        description: A table's rows in the series mart.
