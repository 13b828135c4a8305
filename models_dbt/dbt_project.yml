name: teller
version: "1.0.0"
profile: teller
model-paths: [models]
macro-paths: [macros]
test-paths: [tests]

flags:
  send_anonymous_usage_stats: false

models:
  teller:
    # Views, so that whatever a command has stored can be queried at once.
    +materialized: view
    staging:
      +schema: staging
    intermediate:
      +schema: staging
    marts:
      +persist_docs:
        relation: true
        columns: true
