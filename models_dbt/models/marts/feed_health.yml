models:
  - name: feed_health
    description: One row per feed that the desk follows, with how its polls have gone.
    config:
      contract: {enforced: true}
    columns:
      - name: feed_id
        data_type: varchar
        description: Stays the same when the feed moves.
        data_tests: [unique, not_null]
      - {name: title, data_type: varchar, description: The feed's name. Null until one is known.}
      - name: url
        data_type: varchar
        description: Its address without any password, or the path of a local file.
        data_tests: [not_null]
      - {name: is_satire, data_type: boolean, description: Its articles are stored but never checked.}
      - name: is_healthy
        data_type: boolean
        description: False when it has never been read, or the last attempt failed.
        data_tests: [not_null]
      - {name: last_attempt_at, data_type: timestamp, description: "When it was last polled, in UTC."}
      - {name: last_success_at, data_type: timestamp, description: "When a poll last succeeded, in UTC."}
      - name: last_outcome
        data_type: varchar
        description: How the last poll went (ok, unchanged or error). Null before the first.
        data_tests:
          - accepted_values: {arguments: {values: [ok, unchanged, error]}}
      - {name: last_error, data_type: varchar, description: Why the last poll failed. Null if it did not.}
      - {name: consecutive_failures, data_type: bigint, description: Failed polls since the last success.}
      - name: waiting_until
        data_type: timestamp
        description: It is not polled before this time, in UTC, because of Retry-After or backing off.
      - {name: entries, data_type: integer, description: How many entries it had when last read in full.}
      - name: last_new_article_at
        data_type: timestamp
        description: When it last brought a new article, in UTC. An old time marks an abandoned feed.
      - name: quiet_since
        data_type: timestamp
        description: When its newest article appeared in it, in UTC, even if another feed had that first.
      - name: usual_quiet_hours
        data_type: double
        description: >-
          The longest wait between its recent articles, or the second longest of 30 or more. Null until it has
          had two.
      - {name: known_gaps, data_type: bigint, description: How many waits that is taken from.}
      - name: rests_at_weekends
        data_type: boolean
        description: >-
          Under 15% of its recent articles came on a Saturday or Sunday (UTC), so usual_quiet_hours leaves
          those days out.
