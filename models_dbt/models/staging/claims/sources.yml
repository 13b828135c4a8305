sources:
  - name: claims
    schema: live
    tables:
      - name: sightings
      - name: set_aside
