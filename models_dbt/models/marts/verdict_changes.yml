models:
  - name: verdict_changes
    description: >-
      One row per change of a claim's status or ruling, and per claim that an edit of an article replaced.
    config:
      contract: {enforced: true}
    columns:
      - name: claim_id
        data_type: varchar
        description: The claim.
      - name: claim
        data_type: varchar
        description: Its text.
      - name: changed_at
        data_type: timestamp
        description: In UTC.
      - name: day
        data_type: date
        description: In the desk's time zone.
      - name: cause
        data_type: varchar
        description: article, evidence, revision (of a statistic), date (the claim's), rules, models or editor.
        data_tests:
          - accepted_values:
              arguments:
                values: [article, evidence, revision, date, rules, models, editor]
      - name: was
        data_type: varchar
        description: The status or ruling before. For a correction, the status of the claim that it replaced.
      - name: became
        data_type: varchar
        description: The status or ruling after. Null when a ruling was undone.
      - name: detail
        data_type: varchar
        description: The earlier wording, the sources that came or went, the new rule set, or the editor and their reason.
      - name: change_number
        data_type: bigint
        description: Rises with each change, and so orders those made at one moment.
      - name: conflict_in_words
        data_type: varchar
        description: The point of conflict, when the claim became contradicted or disputed.
      - name: speaker
        data_type: varchar
        description: Whose claim it is, when an outlet only reported it.
      - name: headline
        data_type: varchar
        description: The headline of the article that the claim was read in.

unit_tests:
  - name: only_a_change_of_status_is_a_flip_and_each_names_its_cause
    model: verdict_changes
    given:
      - input: ref('stg_verdicts')
        rows: []
      - input: ref('stg_claims')
        rows: [{claim_id: a}]
      - input: ref('stg_checks')
        rows: []
      - input: ref('stg_rulings')
        rows: []
      - input: ref('stg_past_sightings')
        rows: []
      - input: ref('int_verdict_versions')
        rows:
          - {claim_id: a, verdict_id: v1, cause: first, status: unverified}
          - {claim_id: a, verdict_id: v2, cause: models, previous_status: unverified, status: unverified}
          - {claim_id: a, verdict_id: v3, previous_verdict_id: v2, cause: evidence, previous_status: unverified, status: contradicted}
          - {claim_id: a, verdict_id: v4, cause: rules, rule_set_id: r2, previous_status: contradicted, status: disputed}
      - input: ref('int_quotes')
        rows:
          - {verdict_id: v2, passage_id: kept, source: Archive}
          - {verdict_id: v2, passage_id: gone, source: Blog}
          - {verdict_id: v3, passage_id: kept, source: Archive}
          - {verdict_id: v3, passage_id: new, source: Council}
    expect:
      rows:
        - {cause: evidence, was: unverified, became: contradicted, detail: New from Council. No longer cited from Blog.}
        - {cause: rules, was: contradicted, became: disputed, detail: r2}
