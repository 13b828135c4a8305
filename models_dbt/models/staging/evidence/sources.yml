sources:
  - name: evidence
    schema: raw
    tables:
      - name: documents
      - name: passages
      - name: observations
      - name: source_refreshes
        config:
          loaded_at_field: recorded_at
          freshness:
            warn_after: {count: 8, period: hour}
            error_after: {count: 24, period: hour}
  - name: trusted
    schema: live
    tables:
      - name: origins
      - name: holdings
      - name: series
      - name: cited_pages
