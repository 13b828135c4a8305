"""Tables as evidence: fact-checks, statements, passages and series."""
