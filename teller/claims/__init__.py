"""Articles in, the claims worth checking out."""
