"""Sending a message by email or to a webhook."""
