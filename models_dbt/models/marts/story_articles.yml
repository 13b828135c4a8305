models:
  - name: story_articles
    description: One row per article that is in a story.
    config:
      contract: {enforced: true}
    columns:
      - name: story_id
        data_type: varchar
        description: The story, which the article never leaves.
      - name: article_id
        data_type: varchar
        description: The article.
        data_tests: [unique]
      - name: publisher
        data_type: varchar
        description: Its outlet.
      - name: title
        data_type: varchar
        description: Its headline.
      - name: url
        data_type: varchar
        description: Its address.
      - name: published_at
        data_type: timestamp
        description: When it came out, or else was first seen, in UTC.
      - name: voice
        data_type: varchar
        description: Whose reporting it is. That is its outlet, or the agency or outlet whose text it carries.
      - name: is_dated
        data_type: boolean
        description: False when published_at is not the outlet's own date, but the time that Teller first saw the article.
