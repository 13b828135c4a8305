models:
  - name: speakers
    description: One row per speaker, claim and article that quotes them. It has the desk's rulings, and no status.
    config:
      contract: {enforced: true}
    columns:
      - name: speaker_id
        data_type: varchar
        description: One for each person or body. Namesakes have their own.
      - name: speaker
        data_type: varchar
        description: The fullest name that any article gives.
      - name: role
        data_type: varchar
        description: The role last given.
      - name: as_written
        data_type: varchar
        description: What this article calls them.
      - name: claim_id
        data_type: varchar
        description: The claim.
      - name: claim
        data_type: varchar
        description: Its words.
      - name: article_id
        data_type: varchar
        description: The article.
      - name: publisher
        data_type: varchar
        description: Its outlet.
      - name: url
        data_type: varchar
        description: Its address.
      - name: story_id
        data_type: varchar
        description: Its story.
      - name: seen_at
        data_type: timestamp
        description: When the claim appeared there, in UTC.
      - name: ruling
        data_type: varchar
        description: The desk's standing ruling on the claim.
      - name: ruled_by
        data_type: varchar
        description: Its editor.
      - name: ruling_reason
        data_type: varchar
        description: Their reason.
      - name: is_dated
        data_type: boolean
        description: False when seen_at is not the outlet's own date, but the time that Teller first saw the sentence.
