"""PDF files as prose: glyphs, then lines, then tables and paragraphs in reading order."""
