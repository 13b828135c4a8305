"""A draft and its documents, from files to results. Nothing here stores or logs their words."""
