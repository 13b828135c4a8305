models:
  - name: rule_drift
    description: >-
      One row per rule on either side of each change of the live rule set.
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
        description: The rule.
      - name: sentence
        data_type: varchar
        description: The rule in words.
        data_tests: [not_null]
      - name: change
        data_type: varchar
        description: added, removed, reweighted (its weights by over 5%, or its cuts at all) or unchanged.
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

unit_tests:
  - name: reordered_conditions_and_trifling_weights_are_no_drift
    model: rule_drift
    given:
      - input: ref('stg_promotions')
        rows: [{seq: 1, rule_set_id: before}, {seq: 2, rule_set_id: after}]
      - input: ref('rules')
        format: sql
        rows: |
          select
              rule_set_id, rule_id, weight, 'evidence' as setting, '' as sentence, '' as test,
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
