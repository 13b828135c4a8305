"""Stories, and the findings that come of comparing accounts with each other and with rulings."""
