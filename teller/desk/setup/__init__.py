"""The pages that set a desk up: its feeds, trusted sources, settings and first report."""
