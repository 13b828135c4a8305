"""The process that keeps the models and indexes loaded, and its keeper."""
