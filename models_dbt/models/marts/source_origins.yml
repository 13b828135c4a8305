models:
  - name: source_origins
    description: >-
      One row per file, folder, site or query that a trusted source is read from.
    config:
      contract: {enforced: true}
    columns:
      - name: origin_id
        data_type: varchar
        description: The origin.
      - name: source
        data_type: varchar
        description: The name shown beside its quotes.
      - name: kind
        data_type: varchar
        description: The kind of source, such as files or site.
      - name: name
        data_type: varchar
        description: A file's name, an address without its query, or else the source.
      - name: last_success_at
        data_type: timestamp
        description: When it was last read, in UTC.
      - name: last_error
        data_type: varchar
        description: Why the last reading failed.
