sources:
  - name: stories
    schema: live
    tables:
      - name: placements
      - name: echoes
      - name: identities
      - name: findings
      - name: dismissals
      - name: ruled_claims
      - name: beat_marks
  - name: story_history
    schema: raw
    tables:
      - name: tallies
      - name: sightings
