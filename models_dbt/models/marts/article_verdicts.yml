models:
  - name: article_verdicts
    description: >-
      One row per article that carries a scored claim. It counts the claims' statuses, and is no verdict
      on the article. Only the own_ columns say anything about the outlet: the others include what it reports
      speakers as saying.
    config:
      contract: {enforced: true}
    columns:
      - name: article_id
        data_type: varchar
        description: The article.
        data_tests: [unique]
      - name: title
        data_type: varchar
        description: Its headline.
      - name: url
        data_type: varchar
        description: Its address.
      - name: publisher
        data_type: varchar
        description: Its outlet.
      - name: claims
        data_type: bigint
        description: How many of its claims are scored.
      - name: supported
        data_type: bigint
        description: How many are supported.
      - name: contradicted
        data_type: bigint
        description: How many are contradicted.
      - name: disputed
        data_type: bigint
        description: How many are disputed.
      - name: unverified
        data_type: bigint
        description: How many are unverified.
      - name: highest_risk
        data_type: double
        description: The risk of its riskiest claim.
      - name: own_claims
        data_type: bigint
        description: How many of its scored claims it makes in its own voice, quoting nobody.
      - name: own_contradicted
        data_type: bigint
        description: How many of those are contradicted.
      - name: own_disputed
        data_type: bigint
        description: How many of those are disputed.
