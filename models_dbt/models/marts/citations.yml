models:
  - name: citations
    description: >-
      One row per passage that was read for each claim's latest verdict.
    config:
      contract: {enforced: true}
    columns:
      - name: claim_id
        data_type: varchar
        description: The claim.
      - name: verdict_id
        data_type: varchar
        description: The verdict.
      - name: rank
        data_type: integer
        description: 1 for the best match.
      - name: passage_id
        data_type: varchar
        description: The passage.
      - name: quote
        data_type: varchar
        description: Word for word from the document.
        data_tests:
          - not_null
      - name: stance
        data_type: varchar
        description: supports, contradicts or neutral.
      - name: similarity
        data_type: double
        description: The cosine between the claim and the passage.
      - name: source
        data_type: varchar
        description: The trusted source.
      - name: title
        data_type: varchar
        description: The document's title.
      - name: url
        data_type: varchar
        description: The document's address, as its source gave it.
      - name: published_at
        data_type: timestamp
        description: The document's date, in UTC.
      - name: relevance
        data_type: double
        description: The relevance gate's probability that the passage is on the claim's subject.
      - name: note
        data_type: varchar
        description: Why it had no say in the verdict, such as being older than a figure that moves. Null when it had.
      - name: figures
        data_type: "struct(claimed varchar, stated varchar, agrees boolean)[]"
        description: Each figure or date of the claim, beside the passage's.
      - name: checker
        data_type: varchar
        description: For an earlier fact-check, who made it. Null for any other passage.
      - name: reviewed_claim
        data_type: varchar
        description: The claim as that checker worded it.
      - name: rating_wording
        data_type: varchar
        description: That checker's own rating.
      - name: rating
        data_type: varchar
        description: What those words amount to. One of true, false, mixed and unknown.
      - name: is_worked_out
        data_type: boolean
        description: The quote is not a source's words. Teller wrote it from the cells of a series.
