exposures:
  - name: daily_report
    type: dashboard
    description: The morning report, and its digest by email or webhook.
    owner: {name: The data desk}
    depends_on:
      - ref('articles')
      - ref('backlog')
      - ref('base_rates')
      - ref('citations')
      - ref('data_checks')
      - ref('evidence_health')
      - ref('cited_pages')
      - ref('claim_beats')
      - ref('claim_outlets')
      - ref('findings')
      - ref('stories')
      - ref('explanations')
      - ref('failures')
      - ref('feed_health')
      - ref('incidents')
      - ref('sighting_history')
      - ref('sightings')
      - ref('spot_checks')
      - ref('verdict_changes')
      - ref('verdicts')

  - name: rule_drift_report
    type: dashboard
    description: What changed in the rules, what that flipped, and how the rules fare against rulings.
    owner: {name: The data desk}
    depends_on:
      - ref('atom_drift')
      - ref('rule_drift')
      - ref('rule_sets')
      - ref('rules')
      - ref('ruling_accuracy')
      - ref('verdict_changes')

  - name: review_pages
    type: application
    description: The pages in Airflow where editors rule on claims.
    owner: {name: The data desk}
    depends_on:
      - ref('atoms')
      - ref('citations')
      - ref('claim_outlets')
      - ref('findings')
      - ref('speakers')
      - ref('stories')
      - ref('story_articles')
      - ref('story_tallies')
      - ref('desk_changes')
      - ref('desk_requests')
      - ref('feed_pauses')
      - ref('source_documents')
      - ref('source_origins')
      - ref('evidence_health')
      - ref('explanation_drafts')
      - ref('explanations')
      - ref('failures')
      - ref('feed_health')
      - ref('promotions')
      - ref('rule_edits')
      - ref('rule_sets')
      - ref('rulings')
      - ref('sighting_history')
      - ref('sightings')
      - ref('spot_checks')
      - ref('verdict_history')
      - ref('verdicts')
