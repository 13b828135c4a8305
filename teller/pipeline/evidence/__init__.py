"""The `refresh_evidence` DAG: from trusted sources to indexes."""
