"""The `score_claims` DAG: from claims and evidence to verdicts."""
