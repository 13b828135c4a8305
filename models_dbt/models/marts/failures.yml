models:
  - name: failures
    description: >-
      One row per item that a step failed on and has set aside. The row goes once the item has worked.
    config:
      contract: {enforced: true}
    columns:
      - name: step
        data_type: varchar
        description: The step, which is poll, extract, group, read, look_up, score, compare, find_repeats, explain or carry_out.
      - name: kind
        data_type: varchar
        description: Whether the item is an article, a claim, a story, a file or a request from the desk's pages.
      - name: item_id
        data_type: varchar
        description: The id of the claim, stored article or request. A file or a feed's entry has one of its own.
      - name: item
        data_type: varchar
        description: Its headline, words or path.
      - name: cause
        data_type: varchar
        description: What went wrong.
        data_tests: [not_null]
      - name: first_failed_at
        data_type: timestamp
        description: When it was set aside, in UTC.
      - name: last_failed_at
        data_type: timestamp
        description: When it was last tried, in UTC.
