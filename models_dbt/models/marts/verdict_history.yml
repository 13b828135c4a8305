models:
  - name: verdict_history
    description: >-
      One row per verdict that a claim has ever had, with the quotes that it rested on.
    config:
      contract: {enforced: true}
    columns:
      - name: verdict_id
        data_type: varchar
        description: Identifies this verdict.
        data_tests:
          - unique
      - name: claim_id
        data_type: varchar
        description: The claim.
      - name: version
        data_type: bigint
        description: 1 for the claim's first verdict, 2 for the next.
      - name: is_current
        data_type: boolean
        description: Whether it is the claim's latest.
      - name: decided_at
        data_type: timestamp
        description: When it was reached, in UTC.
      - name: replaced_at
        data_type: timestamp
        description: When the next one was reached, in UTC.
      - name: cause
        data_type: varchar
        description: What had changed since the one before. One of first, revision, evidence, date (the claim's), rules, base_rate and models.
      - name: previous_status
        data_type: varchar
        description: The status of the one before.
      - name: status
        data_type: varchar
        description: supported, contradicted, disputed or unverified.
        data_tests:
          - accepted_values:
              arguments:
                values: [supported, contradicted, disputed, unverified]
      - name: risk
        data_type: double
        description: The probability of being false, at base_rate.
      - name: setting
        data_type: varchar
        description: evidence when a passage was relevant, otherwise triage.
      - name: margin
        data_type: double
        description: The DNF layer's output, which risk is calibrated from.
      - name: rule_set_id
        data_type: varchar
        description: The rule set that ran.
      - name: rule_id
        data_type: varchar
        description: The rule that fired, or null when none held.
      - name: rule
        data_type: varchar
        description: That rule in words.
      - name: explanation
        data_type: varchar
        description: Built from the rule and the quotes.
      - name: evidence
        data_type: "struct(quote varchar, stance varchar, source varchar, title varchar, url varchar, published_at timestamp)[]"
        description: The passages that were read, best first.
      - name: conflict
        data_type: "struct(kind varchar, claimed varchar, stated varchar)"
        description: >-
          The point on which the claim and a source differ: its kind, the claim's words and the source's. Null
          unless the status is contradicted or disputed, and in verdicts of releases that named none.
      - name: conflict_in_words
        data_type: varchar
        description: The same as a line, such as "Says 40, the source says 14".
      - name: rule_risk
        data_type: double
        description: The risk on the rule set's own scale, which its thresholds apply to.
      - name: base_rate
        data_type: double
        description: >-
          The share of false claims that risk assumes. Null in verdicts of earlier releases, whose risk is
          rule_risk.
      - name: calculation
        data_type: json
        description: The cells, the arithmetic and the result of a check against statistics, if there was one.
