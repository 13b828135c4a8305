"""Official figures: tables in, series out, and claims checked against them by arithmetic."""
