sources:
  - name: articles
    schema: live
    tables:
      - name: articles
