"""Tournaments: organising, entering, pairing rounds and counting results."""
