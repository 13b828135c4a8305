models:
  - name: claim_outlets
    description: One row per claim and outlet that reports it now, in the claim's words or in its own.
    config:
      contract: {enforced: true}
    columns:
      - name: claim_id
        data_type: varchar
        description: The claim.
      - name: publisher
        data_type: varchar
        description: The outlet.
      - name: voice
        data_type: varchar
        description: Whose reporting it is. Outlets with one voice are not independent.
      - name: in_other_words
        data_type: boolean
        description: True when no article of that outlet has the claim itself, but one in its story states the same fact.
      - name: wording
        data_type: varchar
        description: The sentence as printed.
      - name: article_id
        data_type: varchar
        description: The outlet's first article that reports it.
      - name: url
        data_type: varchar
        description: Its address.
      - name: story_id
        data_type: varchar
        description: Its story.
      - name: published_at
        data_type: timestamp
        description: When it came out, in UTC.
      - name: story_outlets
        data_type: bigint
        description: How many outlets have that story.
      - name: is_dated
        data_type: boolean
        description: False when published_at is not the outlet's own date, but the time that Teller first saw the article.
