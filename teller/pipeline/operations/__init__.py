"""The `desk_requests` DAG, and looking after a workspace."""
