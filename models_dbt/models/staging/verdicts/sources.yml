sources:
  - name: scoring
    schema: raw
    tables:
      - name: verdicts
        config:
          loaded_at_field: recorded_at
          freshness:
            warn_after: {count: 24, period: hour}
            error_after: {count: 3, period: day}
      - name: claims
      - name: atoms
      - name: checks
      - name: drafts
      - name: retrainings
      - name: citations
      - name: explanations
      - name: rulings
      - name: rule_sets
      - name: rule_conditions
      - name: promotions
      - name: incidents
      - name: base_rates
  - name: desk
    schema: live
    tables:
      - name: claims
      - name: atoms
