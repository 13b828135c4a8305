"""The `ingest_feeds` DAG: from feeds to claims."""
