"""A player's private notes on a match."""

from accounts.models import User
from games.chat.models import LONGEST_NOTES, Notes
from games.matches.table import Table
from games.site.text import many_lines


def read(table: Table, owner: User) -> str:
    table.require_player(owner)
    return owner.notes.filter(match=table.match).values_list("text", flat=True).first() or ""


def write(table: Table, owner: User, typed: str) -> str:
    """Replaces them. Empty notes leave no row."""
    table.require_player(owner)
    if text := many_lines(typed, LONGEST_NOTES):
        Notes.objects.update_or_create(owner=owner, match=table.match, defaults={"text": text})
    else:
        owner.notes.filter(match=table.match).delete()
    return text
