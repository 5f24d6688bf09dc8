from games.models.lock import LADDERS, Lock


def lock_ladders() -> None:
    """Makes this transaction the only one that changes ladders, until it ends.

    One lock serves every game, because one commit may end matches of several. Take it after any
    match's lock, and before any account's row.
    """
    Lock.objects.take(LADDERS)
