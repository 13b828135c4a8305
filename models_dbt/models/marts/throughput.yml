models:
  - name: throughput
    description: >-
      One row per day of scoring.
    config:
      contract: {enforced: true}
    columns:
      - name: day
        data_type: date
        description: In the desk's time zone.
        data_tests: [unique]
      - name: claims
        data_type: bigint
        description: How many claims were looked at, second looks included.
      - name: model_seconds
        data_type: double
        description: How long the workers took, in all.
      - name: prompts_asked
        data_type: bigint
        description: How many prompts went to a model.
      - name: cache_hit_rate
        data_type: double
        description: The share of prompts that had been answered before.
      - name: backlog
        data_type: bigint
        description: How many of the claims found that day still wait for a verdict.
