"""A table of numbers, as agencies publish it, read into series."""
