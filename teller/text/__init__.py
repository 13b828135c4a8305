"""What Teller knows of language: sentences, figures, dates and names. All English words and patterns."""
