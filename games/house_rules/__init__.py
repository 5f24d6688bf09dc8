"""House rules as players meet them: the rules page, the form and saved sets.

The options themselves are declared in `games/rules/GAME/options.py`.
"""
