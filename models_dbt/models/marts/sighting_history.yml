models:
  - name: sighting_history
    description: >-
      One row for every sighting there has been, with what became of it. A claim that an article drops and takes up
      again has two. Those that stand are also in sightings.
    config:
      contract: {enforced: true}
    columns:
      - {name: claim_id, data_type: varchar, description: The claim.}
      - {name: article_id, data_type: varchar, description: The article that made it.}
      - {name: publisher, data_type: varchar, description: The article's outlet.}
      - {name: title, data_type: varchar, description: The article's headline when it last made the claim.}
      - {name: url, data_type: varchar, description: The article's address.}
      - {name: speaker, data_type: varchar, description: Whom the article quoted. Null when it spoke for itself.}
      - {name: speaker_id, data_type: varchar, description: "Their id, as in speakers."}
      - {name: wording, data_type: varchar, description: The sentence as last printed.}
      - name: seen_at
        data_type: timestamp
        description: When the article was published, or else when Teller first saw the sentence. In UTC.
      - name: is_dated
        data_type: boolean
        description: True when seen_at is the outlet's own date, and false when it is the time that Teller first saw it.
      - {name: is_first, data_type: boolean, description: True for the claim's earliest sighting.}
      - name: state
        data_type: varchar
        description: >-
          standing while the article makes the claim. corrected when an edit changed a fact in the sentence, which
          has a finding. replaced when another claim took its place and no correction was found, as with a rewording
          or a rising toll. dropped when nothing did. set_aside when it ended with no edit, as when the page was
          read in place of its teaser, or its feed was marked as satire.
      - name: ended_at
        data_type: timestamp
        description: When Teller first saw the edit, or set the article aside. In UTC, and null while it stands.
      - {name: replaces, data_type: varchar, description: The claim that the sentence made before an edit.}
      - {name: replaced_by, data_type: varchar, description: The claim that the edit put in its place.}
      - {name: new_wording, data_type: varchar, description: The sentence that made that claim.}
      - {name: finding_id, data_type: varchar, description: The correction's row in findings.}
