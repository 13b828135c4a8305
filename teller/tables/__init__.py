"""The one reader of users' own files."""
