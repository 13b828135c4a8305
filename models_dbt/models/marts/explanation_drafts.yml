models:
  - name: explanation_drafts
    description: >-
      One row per text that a model was asked for (a rationale, a round of refinement or a summary), published or not.
    config:
      contract: {enforced: true}
    columns:
      - name: claim_id
        data_type: varchar
        description: The claim.
      - name: verdict_id
        data_type: varchar
        description: The verdict that it is about.
      - name: draft
        data_type: bigint
        description: Rises in the order of writing.
        data_tests: [unique]
      - name: kind
        data_type: varchar
        description: evidence, commonsense or style for a rationale; round; or summary.
      - name: round
        data_type: integer
        description: Counts rounds from 1. 0 for the other kinds.
      - name: label
        data_type: varchar
        description: The side that it takes. One of true, false and undecided.
      - name: text
        data_type: varchar
        description: What the model wrote. With a fault it was never published, and may be invented.
      - name: fault
        data_type: varchar
        description: Why it was dropped. Null when it passed the guard.
      - name: question
        data_type: varchar
        description: What the questioner asked in this round.
      - name: asked_by
        data_type: varchar
        description: The editor who asked. Null when the model did.
      - name: is_repeat
        data_type: boolean
        description: That question had been asked before.
      - name: ratings
        data_type: struct(persuasiveness double, logic double, completeness double, conciseness double, agreement double)
        description: A model's ratings, from 1 to 5, of the explanation before this round.
      - name: weakest
        data_type: varchar
        description: The lowest of those.
      - name: model
        data_type: varchar
        description: The model that wrote it.
      - name: written_at
        data_type: timestamp
        description: In UTC.
      - name: looked_up
        data_type: "struct(text varchar, name varchar, url varchar)[]"
        description: The passage that answers a round's question, if one does.
