models:
  - name: atom_drift
    description: >-
      One row per week and version of a question, over the audit sample. It is brought up to date with each report.
    config:
      contract: {enforced: true}
    columns:
      - name: week
        data_type: date
        description: Its Monday, in the desk's time zone.
        data_tests: [not_null]
      - name: question
        data_type: varchar
        description: The question.
      - name: question_version
        data_type: varchar
        description: Changes with its wording or model.
      - name: atoms
        data_type: bigint
        description: How many answers there were.
      - name: yes_share
        data_type: double
        description: The share above 0.
      - name: mean
        data_type: double
        description: Their mean.
      - name: spread
        data_type: double
        description: Their standard deviation.
      - name: previous_mean
        data_type: double
        description: The mean in the week before.
      - name: has_moved
        data_type: boolean
        description: Both weeks have 20 answers, and their means are over three standard errors apart.
