models:
  - name: rule_drift
    description: >-
      One row per rule on either side of each change of the live rule set, and one with no rule_id for its
      thresholds, its calibration or its questions where those changed.
    config:
      contract: {enforced: true}
    columns:
      - name: promoted_at
        data_type: timestamp
        description: When the new rule set went live, in UTC.
      - name: day
        data_type: date
        description: In the desk's time zone.
      - name: rule_set_id
        data_type: varchar
        description: The new rule set.
      - name: previous_rule_set_id
        data_type: varchar
        description: The one that it replaced.
      - name: reason
        data_type: varchar
        description: Why it went live.
      - name: setting
        data_type: varchar
        description: evidence or triage.
      - name: rule_id
        data_type: varchar
        description: The rule. Null for a part of the whole set.
      - name: sentence
        data_type: varchar
        description: The rule in words.
        data_tests: [not_null]
      - name: change
        data_type: varchar
        description: >-
          added, removed, reweighted (its weights by over 5%, or its cuts or rule risk at all) or unchanged.
          edited where there is no rule_id.
      - name: previous_weight
        data_type: double
        description: Its weight before.
      - name: weight
        data_type: double
        description: Its weight after.
      - name: previous_test
        data_type: varchar
        description: Its cuts before, as in `rules`.
      - name: test
        data_type: varchar
        description: Its cuts after.
      - name: edits
        data_type: "varchar[]"
        description: What changed, from what to what, as in `rule_edits`.
      - name: other_rule_id
        data_type: varchar
        description: >-
          Where a condition was added, deleted or negated, the same rule's id on the other side.
      - name: promotion_number
        data_type: bigint
        description: As in `promotions`.
      - name: replaced_at
        data_type: timestamp
        description: As in `promotions`.
      - name: decided_again
        data_type: bigint
        description: As in `promotions`.
      - name: undecided
        data_type: bigint
        description: As in `promotions`.
      - name: flips
        data_type: "struct(claim varchar, claim_id varchar, was varchar, became varchar, was_under varchar, conflict_in_words varchar, speaker varchar, headline varchar)[]"
        description: As in `promotions`.
      - name: other_flips
        data_type: bigint
        description: As in `promotions`.

unit_tests:
  - name: reordered_conditions_and_trifling_weights_are_no_drift
    model: rule_drift
    given:
      - input: ref('promotions')
        format: sql
        rows: |
          select
              2 as promotion_number, 'before' as previous_rule_set_id, 'after' as rule_set_id,
              null as promoted_at, null as day, null as reason, null as replaced_at, 0 as decided_again,
              0 as undecided, null as flips, 0 as other_flips
      - input: ref('rule_edits')
        rows: []
      - input: ref('rules')
        format: sql
        rows: |
          select
              rule_set_id, rule_id, weight, 'evidence' as setting, '' as sentence, '' as test, 0.9 as rule_risk,
              [struct_pack(cut := if(rule_id = 'cut' and rule_set_id = 'after', 0.5, 0.49))] as cuts,
              [struct_pack(question := name, weight := if(name = 'a', 1.0, b)) for name in names] as conditions
          from (
              values
              ('before', 'same', 1.0, -1.0, ['a', 'b']), ('after', 'same', 1.01, -1.0, ['b', 'a']),
              ('before', 'moved', 1.0, -1.0, ['a', 'b']), ('after', 'moved', 1.0, -0.4, ['a', 'b']),
              ('before', 'cut', 1.0, 1.0, ['a']), ('after', 'cut', 1.0, 1.0, ['a']),
              ('before', 'old', 1.0, 1.0, ['a']), ('after', 'new', 1.0, 1.0, ['b'])
          ) as given (rule_set_id, rule_id, weight, b, names)
    expect:
      rows:
        - {rule_id: same, change: unchanged}
        - {rule_id: moved, change: reweighted}
        - {rule_id: cut, change: reweighted}
        - {rule_id: old, change: removed}
        - {rule_id: new, change: added}
