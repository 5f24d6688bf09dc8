"""Showdown: a tiny game that only the tests know, added as docs/architecture.md says."""
