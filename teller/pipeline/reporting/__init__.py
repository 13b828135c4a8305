"""The `publish_reports` DAG: from verdicts to marts, reports and messages."""
