"""Measuring Teller on labelled claims: the desk's own, or public sets in their native formats."""
