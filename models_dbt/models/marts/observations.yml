models:
  - name: observations
    description: >-
      One row per vintage of each figure of a held series. Filter on is_current for today's figures.
    config:
      contract: {enforced: true}
    columns:
      - name: series_id
        data_type: varchar
        description: Its series.
      - name: series
        data_type: varchar
        description: What is measured, with the labels of its row and column.
      - name: place
        data_type: varchar
        description: Where, as the source names it.
      - name: period
        data_type: varchar
        description: Such as "2023", "2023/24", "2023 Q1" or "March 2023".
      - name: value
        data_type: double
        description: As published, in the unit.
      - name: unit
        data_type: varchar
        description: Its unit and scale, such as "£ million".
      - name: flag
        data_type: varchar
        description: provisional, revised, estimated, unreliable, break or forecast.
      - name: frequency
        data_type: varchar
        description: year, fiscal year, quarter, month, day or span.
      - name: period_start
        data_type: date
        description: The period's first day. A fiscal year that does not say is taken to open in April.
      - name: period_end
        data_type: date
        description: Its last day.
      - name: vintage
        data_type: bigint
        description: 1 for the first release held, and rising with each change.
      - name: is_current
        data_type: boolean
        description: It has not been revised or dropped since.
      - name: published_at
        data_type: timestamp
        description: When the source published it, in UTC, if it says.
      - name: recorded_at
        data_type: timestamp
        description: When Teller first read it, in UTC.
      - name: source
        data_type: varchar
        description: The trusted source.
