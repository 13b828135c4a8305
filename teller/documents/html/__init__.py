"""HTML as blocks of live text. Markdown and Word files are read by way of it."""
