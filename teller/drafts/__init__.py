"""Checking the newsroom's own copy, sentence by sentence, before it is published."""
