"""Showdown: a tiny game that only the tests know, added as docs/programmers/extending.md says."""
