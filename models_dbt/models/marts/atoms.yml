models:
  - name: atoms
    description: >-
      One row per question and slot (a passage, or the whole item) of each claim's latest verdict.
    config:
      contract: {enforced: true}
    columns:
      - name: claim_id
        data_type: varchar
        description: The claim.
      - name: verdict_id
        data_type: varchar
        description: The verdict.
      - name: question
        data_type: varchar
        description: Its name in the questions file.
      - name: slot
        data_type: integer
        description: >
          Counts a question's prompts from 0. Support for a claim's two facts counts from 1000 and 2000, and support
          from two passages read as one from 3000.
      - name: passage_id
        data_type: varchar
        description: The passage, when the question is about one.
      - name: state
        data_type: varchar
        description: answered, missing (asked, with no answer) or not_asked.
        data_tests:
          - accepted_values:
              arguments:
                values: [answered, missing, not_asked]
      - name: value
        data_type: double
        description: From -1 (no) through 0 (unsure) to 1 (yes). Null unless answered.
      - name: reason
        data_type: varchar
        description: Why it is missing, or that the screen kept it from being asked.
      - name: used
        data_type: boolean
        description: The verdict read it. The rest were asked for the report, the audit or training.
      - name: question_version
        data_type: varchar
        description: Changes with the question's wording or model.
      - name: scorer
        data_type: varchar
        description: The model, revision and precision that answered.
      - name: recorded_at
        data_type: timestamp
        description: In UTC.
