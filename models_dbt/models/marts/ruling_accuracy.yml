models:
  - name: ruling_accuracy
    description: >-
      One row per week, comparing standing rulings of true or false with the status that each claim had when it was ruled on.
    config:
      contract: {enforced: true}
    columns:
      - name: week
        data_type: date
        description: Its Monday, in the desk's time zone.
        data_tests: [unique]
      - name: rulings
        data_type: bigint
        description: How many rulings were made.
      - name: decided
        data_type: bigint
        description: How many of those claims were supported or contradicted.
      - name: wrong
        data_type: bigint
        description: How many of those the editor ruled the other way.
      - name: false_accusations
        data_type: bigint
        description: How many contradicted claims were ruled true.
      - name: error_rate
        data_type: double
        description: wrong as a share of decided.

unit_tests:
  - name: a_ruling_is_compared_with_the_status_that_the_editor_saw
    model: ruling_accuracy
    given:
      - input: ref('rulings')
        rows:
          - {claim_id: a, ruling: "true", is_current: true, ruled_at: "2026-03-11 12:00:00"}
          - {claim_id: b, ruling: "false", is_current: true, ruled_at: "2026-03-12 12:00:00"}
          - {claim_id: c, ruling: "false", is_current: false, ruled_at: "2026-03-12 12:00:00"}
      - input: ref('stg_verdicts')
        rows:
          - {claim_id: a, seq: 1, status: contradicted, decided_at: "2026-03-10 12:00:00"}
          - {claim_id: a, seq: 4, status: supported, decided_at: "2026-03-13 12:00:00"}
          - {claim_id: b, seq: 2, status: unverified, decided_at: "2026-03-10 12:00:00"}
          - {claim_id: c, seq: 3, status: supported, decided_at: "2026-03-10 12:00:00"}
    expect:
      rows: [{week: "2026-03-09", rulings: 2, decided: 1, wrong: 1, false_accusations: 1, error_rate: 1}]
