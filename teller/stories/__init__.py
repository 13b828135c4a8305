"""From articles and claims to stories, and to what a story or a ruling shows an editor."""
