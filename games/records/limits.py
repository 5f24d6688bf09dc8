"""How large a record may be. `docs/records.md` compares these with the longest possible match."""

MOST_CHARACTERS = 32_000_000
MOST_VALUES = 3_000_000  # what bounds memory: "[]," is three characters, and 64 bytes once parsed
MOST_EVENTS = 300_000
DEEPEST_NESTING = 16  # the format itself needs 5
LONGEST_NAME = 100
