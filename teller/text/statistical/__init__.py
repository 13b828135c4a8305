"""The English of statistics: what a claim asserts of a measure, and what a series' name says it is."""
