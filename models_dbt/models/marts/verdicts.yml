models:
  - name: verdicts
    description: >-
      One row per claim that has been scored, with its latest verdict. The others are in backlog.
    config:
      contract: {enforced: true}
    columns:
      - name: claim_id
        data_type: varchar
        description: Minted once, and never reused.
        data_tests:
          - unique
      - name: claim
        data_type: varchar
        description: The claim, worded to stand alone.
        data_tests:
          - not_null
      - name: status
        data_type: varchar
        description: The machine's finding. One of supported, contradicted, disputed and unverified.
      - name: risk
        data_type: double
        description: The probability of being false, at base_rate. It stays low when no passage speaks against the claim.
      - name: ruling
        data_type: varchar
        description: An editor's decision, which outranks the status. One of true, false, misleading and dismissed.
      - name: ruled_by
        data_type: varchar
        description: The editor.
      - name: ruling_reason
        data_type: varchar
        description: The editor's reason.
      - name: rule
        data_type: varchar
        description: The rule that fired, in words.
      - name: rule_id
        data_type: varchar
        description: Its id in rules, or null when no rule held.
      - name: rule_set_id
        data_type: varchar
        description: The rule set that ran.
      - name: setting
        data_type: varchar
        description: evidence when a passage was relevant, otherwise triage.
      - name: publisher
        data_type: varchar
        description: The outlet of the first sighting, even if it has since corrected or dropped the claim.
      - name: outlets
        data_type: bigint
        description: How many outlets carry it now. 0 for one that was only typed in or imported.
      - name: checkworthiness
        data_type: double
        description: How much it reads as a fact worth checking, from 0 to 1.
      - name: is_withdrawn
        data_type: boolean
        description: Every article that carried it has since corrected or dropped it.
      - name: is_audit
        data_type: boolean
        description: It is in the seeded sample that is asked every question.
      - name: missing_atoms
        data_type: integer
        description: How many questions got no answer. They are asked again at the next run.
      - name: first_seen_at
        data_type: timestamp
        description: Its first sighting, in UTC.
      - name: last_seen_at
        data_type: timestamp
        description: Its latest sighting, in UTC.
      - name: decided_at
        data_type: timestamp
        description: When this verdict was reached, in UTC.
      - name: verdict_id
        data_type: varchar
        description: Its row in verdict_history.
      - name: first_decided_at
        data_type: timestamp
        description: When it got its first verdict, in UTC.
      - name: flip
        data_type: varchar
        description: The smallest change of answers that would change the status, in words.
      - name: conflict
        data_type: "struct(kind varchar, claimed varchar, stated varchar)"
        description: >-
          The point on which the claim and a source differ: its kind, the claim's words and the source's. Null
          unless the status is contradicted or disputed, and in verdicts of releases that named none.
      - name: conflict_in_words
        data_type: varchar
        description: The same as a line, such as "Says 40, the source says 14".
      - name: headline
        data_type: varchar
        description: The headline of the article that the claim was first read in.
      - name: said_at
        data_type: timestamp
        description: When it was said or published, or first seen if its article has no date. In UTC.
      - name: speaker
        data_type: varchar
        description: >-
          Whom the first sighting quotes, or who was named when it was checked. Other outlets may quote nobody, or
          someone else: see sightings.
      - name: status_is_about
        data_type: varchar
        description: >-
          speaker when the status is about a speaker's claim, and not about an outlet's report of it. outlet
          when no speaker was recognised in the first article. Null when there is neither.
      - name: rule_risk
        data_type: double
        description: The risk on the rule set's own scale, which its thresholds apply to.
      - name: base_rate
        data_type: double
        description: >-
          The share of false claims that risk assumes. Null in verdicts of earlier releases, whose risk is
          rule_risk.
      - name: is_opposed
        data_type: boolean
        description: A cited passage speaks against it, or a fact-checker rated it false or mixed.
      - name: calculation
        data_type: json
        description: The cells, the arithmetic and the result of a check against statistics, if there was one.
      - name: priority
        data_type: double
        description: >-
          The order of the queue, highest first. The whole number is 5 for contradicted and 4 for disputed,
          with a conflict; 3 for either without one; 2 for any other opposed claim; 1 for unverified; and 0
          for supported. The fraction rises with check-worthiness, outlets and recency. A claim that is
          ruled false or misleading has 4 while an outlet carries it, and its fraction rises with outlets and
          recency. Any other ruled or withdrawn claim has 0.
        data_tests:
          - not_null
      - name: replaces
        data_type: varchar
        description: The claim that an article last edited into this one. sighting_history says which edits are corrections.
      - name: replaced_by
        data_type: varchar
        description: The claim that an article last put in this one's place.

unit_tests:
  - name: the_latest_ruling_stands_through_rescoring_and_an_undo_leaves_none
    model: verdicts
    given:
      - input: ref('stg_claims')
        rows:
          - {claim_id: ruled_twice, verdict_seq: 9}
          - {claim_id: undone, verdict_seq: 1}
          - {claim_id: unruled, verdict_seq: 2}
      - input: ref('stg_verdicts')
        rows:
          - {claim_id: ruled_twice, seq: 0, status: unverified}
          - {claim_id: ruled_twice, seq: 9, status: contradicted}
          - {claim_id: undone, seq: 1, status: supported}
          - {claim_id: unruled, seq: 2, status: unverified}
      - input: ref('stg_checks')
        rows: []
      - input: ref('int_opposed_verdicts')
        rows: []
      - input: ref('stg_rulings')
        rows:
          - {seq: 3, claim_id: ruled_twice, ruling: misleading, editor: first}
          - {seq: 4, claim_id: ruled_twice, ruling: "true", editor: second}
          - {seq: 5, claim_id: undone, ruling: "false", editor: first}
          - {seq: 6, claim_id: undone, editor: second}
    expect:
      rows:
        - {claim_id: ruled_twice, status: contradicted, ruling: "true", ruled_by: second}
        - {claim_id: undone, status: supported, ruling: null, ruled_by: null}
        - {claim_id: unruled, status: unverified, ruling: null, ruled_by: null}

  - name: a_falsehood_ranks_high_only_while_an_outlet_carries_it
    model: verdicts
    given:
      - input: ref('stg_claims')
        rows:
          - {claim_id: carried, verdict_seq: 1, outlets: 1, withdrawn: false, last_seen_at: 2026-03-02}
          - {claim_id: spread, verdict_seq: 2, outlets: 3, withdrawn: false, last_seen_at: 2026-03-02}
          - {claim_id: withdrawn, verdict_seq: 3, outlets: 0, withdrawn: true, last_seen_at: 2026-03-02}
          - {claim_id: typed, verdict_seq: 4, outlets: 0, withdrawn: false, last_seen_at: 2026-03-02}
          - {claim_id: sound, verdict_seq: 5, outlets: 1, withdrawn: false, last_seen_at: 2026-03-02}
      - input: ref('stg_verdicts')
        rows: [{seq: 1}, {seq: 2}, {seq: 3}, {seq: 4}, {seq: 5}]
      - input: ref('stg_checks')
        rows: []
      - input: ref('int_opposed_verdicts')
        rows: []
      - input: ref('stg_rulings')
        rows:
          - {seq: 6, claim_id: carried, ruling: "false"}
          - {seq: 7, claim_id: spread, ruling: misleading}
          - {seq: 8, claim_id: withdrawn, ruling: "false"}
          - {seq: 9, claim_id: typed, ruling: "false"}
          - {seq: 10, claim_id: sound, ruling: "true"}
    expect:
      rows:
        - {claim_id: carried, priority: 4.5}
        - {claim_id: spread, priority: 4.75}
        - {claim_id: withdrawn, priority: 0}
        - {claim_id: typed, priority: 0}
        - {claim_id: sound, priority: 0}
