sources:
  - name: claims
    schema: live
    tables:
      - name: sightings
      - name: sighting_history
      - name: set_aside
