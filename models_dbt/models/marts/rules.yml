models:
  - name: rules
    description: >-
      One row per rule of every rule set that has been recorded.
    config:
      contract: {enforced: true}
    columns:
      - name: rule_set_id
        data_type: varchar
        description: The rule set.
      - name: is_live
        data_type: boolean
        description: Whether it is the one in use.
      - name: setting
        data_type: varchar
        description: evidence or triage.
      - name: rule_id
        data_type: varchar
        description: The same for the same logic, in any rule set.
      - name: label
        data_type: varchar
        description: What the rule argues for, true or false.
      - name: weight
        data_type: double
        description: Its weight in that label's OR gate.
      - name: logic
        data_type: varchar
        description: The rule as logic.
      - name: sentence
        data_type: varchar
        description: The rule in words.
        data_tests: [not_null]
      - name: conditions
        data_type: "struct(question varchar, weight double, strongest boolean, centre double, scale double)[]"
        description: The AND gate's inputs. A negative weight is NOT.
      - name: is_calibrated
        data_type: boolean
        description: False for written rules, whose risk is only a ranking.
      - name: provenance
        data_type: varchar
        description: Where the rule set came from.
      - name: created_at
        data_type: timestamp
        description: When it was recorded, in UTC.
      - name: cuts
        data_type: "struct(question varchar, is_negated boolean, cut double)[]"
        description: >-
          What a claim must meet: an atom of at least the cut, or at most if it is negated. Null for triage rules,
          and for evidence rules that only weigh.
      - name: test
        data_type: varchar
        description: The cuts as one line. Null also for a rule that is not sure enough to give a status.
      - name: rule_risk
        data_type: double
        description: The rule risk of the claims that meet the cuts, taken together.
