models:
  - name: findings
    description: One row per finding ever raised. A row is never removed. Its state says whether it still stands.
    config:
      contract: {enforced: true}
    columns:
      - name: finding_id
        data_type: varchar
        description: Stands for the finding's facts, so other facts make another finding.
        data_tests: [unique]
      - name: kind
        data_type: varchar
        description: contradicted, disputed, repeat, discrepancy or correction.
      - name: claim_id
        data_type: varchar
        description: The claim. Null for a finding in words that were not taken as a claim.
      - name: story_id
        data_type: varchar
        description: The story. Null for a verdict on an article that is in none.
      - name: found_at
        data_type: timestamp
        description: When it was first raised, in UTC.
      - name: summary
        data_type: varchar
        description: One line that an editor can act on.
        data_tests: [not_null]
      - name: state
        data_type: varchar
        description: open, dismissed, not_the_same, ruled (true or dismissed), lapsed, or merged into a repeat.
      - name: priority
        data_type: double
        description: Orders the report, highest first. 0 unless it is open.
      - name: proof
        data_type: "struct(side varchar, article_id varchar, outlet varchar, title varchar, url varchar, sentence varchar, words varchar, written_at timestamp)[]"
        description: The outlets' own sentences, with their times in UTC. Empty for a verdict, whose proof is in citations.
      - name: notice
        data_type: varchar
        description: The note in which an outlet said that it had made the correction.
      - name: ruled
        data_type: "struct(ruled_id varchar, claim varchar, claim_id varchar, ruled_by varchar, rating varchar, reason varchar, url varchar, ruled_at timestamp)"
        description: For a repeat, the claim that it repeats and who ruled on that. Only the desk's ruling has a claim_id.
      - name: beats
        data_type: "varchar[]"
        description: The beats that it is on.
      - name: dismissed_by
        data_type: varchar
        description: The editor who dismissed it, or said that it is not the same claim.
      - name: dismissal_reason
        data_type: varchar
        description: Their reason.
      - name: dismissed_at
        data_type: timestamp
        description: In UTC.
      - name: is_ruled_on
        data_type: boolean
        description: An editor's ruling on its claim has dealt with it, so the report and the queue leave it out.
