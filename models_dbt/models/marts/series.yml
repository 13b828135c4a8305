models:
  - name: series
    description: >-
      One row per series that a trusted source now holds.
    config:
      contract: {enforced: true}
    columns:
      - name: series_id
        data_type: varchar
        description: Its id, which a revision does not change.
      - name: series
        data_type: varchar
        description: What is measured, with the labels of its row and column.
      - name: place
        data_type: varchar
        description: Where, as the source names it.
      - name: unit
        data_type: varchar
        description: Its unit and scale, such as "£ million".
      - name: source
        data_type: varchar
        description: The trusted source.
      - name: title
        data_type: varchar
        description: What is measured, without the labels.
      - name: labels
        data_type: varchar[]
        description: What sets it apart from the others under that title.
      - name: url
        data_type: varchar
        description: Where it is published.
      - name: frequencies
        data_type: varchar[]
        description: Those of its periods.
      - name: first_period
        data_type: varchar
        description: The earliest period with a figure.
      - name: last_period
        data_type: varchar
        description: The latest.
      - name: last_value
        data_type: double
        description: The figure for that period.
      - name: observations
        data_type: bigint
        description: How many periods have a figure.
      - name: revised
        data_type: bigint
        description: How many of those have had another value.
      - name: published_at
        data_type: timestamp
        description: When a figure was last new or changed, in UTC, if the source says.
