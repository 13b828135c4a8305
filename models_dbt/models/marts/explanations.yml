models:
  - name: explanations
    description: >-
      One row per kind of explanation of each claim's latest verdict.
    config:
      contract: {enforced: true}
    columns:
      - name: claim_id
        data_type: varchar
        description: The claim.
      - name: verdict_id
        data_type: varchar
        description: The verdict.
      - name: kind
        data_type: varchar
        description: rule (built from the rule and the quotes), generated (by a model, from the quotes) or opinion.
      - name: explanation
        data_type: varchar
        description: The text.
        data_tests: [not_null]
      - name: is_generated
        data_type: boolean
        description: A model wrote it, and the guard passed it.
      - name: looked_up
        data_type: "struct(text varchar, name varchar, url varchar)[]"
        description: The passages that it cites beyond the verdict's own, if any.
