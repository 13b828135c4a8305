"""TELLER's decision system: readable rules over atoms give risk and status."""
