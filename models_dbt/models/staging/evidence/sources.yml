sources:
  - name: evidence
    schema: raw
    tables:
      - name: documents
      - name: passages
      - name: source_refreshes
  - name: trusted
    schema: live
    tables:
      - name: origins
      - name: holdings
