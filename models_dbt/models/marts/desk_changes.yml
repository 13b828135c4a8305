models:
  - name: desk_changes
    description: >-
      One row per feed, source or setting that a request from the desk's pages changed, or could not.
    config:
      contract: {enforced: true}
    columns:
      - name: change_id
        data_type: bigint
        description: The change. Later ones have higher ids.
      - name: request_id
        data_type: varchar
        description: Its row in desk_requests.
      - name: kind
        data_type: varchar
        description: The request's kind.
      - name: made_by
        data_type: varchar
        description: Who made it.
      - name: made_at
        data_type: timestamp
        description: In UTC.
      - name: item
        data_type: varchar
        description: The feed, file, source or setting.
      - name: outcome
        data_type: varchar
        description: >-
          added, changed, replaced, paused, resumed, removed, withdrawn, started, sent, unconfirmed, unchanged,
          refused or failed.
      - name: old_value
        data_type: varchar
        description: What it was.
      - name: new_value
        data_type: varchar
        description: What it became.
      - name: note
        data_type: varchar
        description: What was understood, or why nothing changed.
      - name: is_private
        data_type: boolean
        description: The values and the note may name recipients, and are null here.
