sources:
  - name: scoring
    schema: raw
    tables:
      - name: verdicts
      - name: citations
      - name: explanations
      - name: rulings
      - name: rule_sets
      - name: rule_conditions
      - name: promotions
      - name: incidents
  - name: desk
    schema: live
    tables:
      - name: claims
      - name: atoms
      - name: checks
