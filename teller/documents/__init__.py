"""Files in, text or tables out."""
