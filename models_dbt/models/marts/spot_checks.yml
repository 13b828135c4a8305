models:
  - name: spot_checks
    description: >-
      One row for each of three claims a day, picked at random from the feeds for editors to rule on. It covers the latest 14 days.
    config:
      contract: {enforced: true}
    columns:
      - name: day
        data_type: date
        description: When the claim was found, in the desk's time zone.
      - name: claim_id
        data_type: varchar
        description: The claim.
        data_tests: [unique]
