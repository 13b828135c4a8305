"""The `retrain_rules` DAG: from labels to rule sets."""
