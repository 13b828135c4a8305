"""TELLER's cognition system: models answer yes/no questions, and the answers are atoms."""
