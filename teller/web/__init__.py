"""HTTP: polite, bounded, and closed to private addresses."""
