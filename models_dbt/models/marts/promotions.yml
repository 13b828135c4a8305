models:
  - name: promotions
    description: >-
      One row per time that another rule set went live, with what that did to the verdicts on news.
    config:
      contract: {enforced: true}
    columns:
      - name: promotion_number
        data_type: bigint
        description: Rises with each, and so orders those made at one moment.
      - name: promoted_at
        data_type: timestamp
        description: When it went live, in UTC.
      - name: day
        data_type: date
        description: In the desk's time zone.
      - name: rule_set_id
        data_type: varchar
        description: The new rule set.
      - name: previous_rule_set_id
        data_type: varchar
        description: The one that it replaced. Null for the desk's first.
      - name: reason
        data_type: varchar
        description: Why it went live, and who made it so.
      - name: replaced_at
        data_type: timestamp
        description: When the next went live, in UTC. Null while it is live.
      - name: decided_again
        data_type: bigint
        description: How many claims with a verdict from other rules it has decided again.
      - name: undecided
        data_type: bigint
        description: >-
          How many claims within `scoring.recheck_days` it has yet to decide again. 0 once it is replaced.
      - name: flips
        data_type: "struct(claim varchar, claim_id varchar, was varchar, became varchar, was_under varchar, conflict_in_words varchar, speaker varchar, headline varchar)[]"
        description: >-
          The statuses that changed with the rules alone. `was_under` is the rule set that gave the one before.
      - name: other_flips
        data_type: bigint
        description: How many more changed along with their evidence, their date or a model's answers.
