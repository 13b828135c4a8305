"""The `teller` command."""
