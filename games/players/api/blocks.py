"""Blocking a player, and muting one."""

from ninja import Router, Status
from pydantic import BaseModel

from games.chat import muting
from games.players import blocking
from games.players.directory import player_named
from games.rules.events import Json
from games.site.api import DONE, REFUSALS, AnyPage, PlayerRequest, page_of

router = Router(tags=["blocks"])


class Blocks(BaseModel):
    blocked: list[str]
    muted: list[str]
    next: int | None


@router.get("/me/blocks", response={200: Blocks, **REFUSALS})
def list_blocks(request: PlayerRequest, page: AnyPage = None) -> Json:
    """Gives the players whom the caller has blocked or muted."""
    blocked, more_blocked = page_of(blocking.blocked_by(request.auth), page)
    muted, more_muted = page_of(muting.muted_by(request.auth), page)
    return {
        "blocked": [user.username for user in blocked],
        "muted": [user.username for user in muted],
        "next": more_blocked or more_muted,
    }


@router.put("/me/blocks/{name}", response=DONE)
def block(request: PlayerRequest, name: str) -> Status[None]:
    """The two are not seated together again, and the caller no longer sees that player's chat."""
    blocking.block(request.auth, player_named(name))
    return Status(204, None)


@router.delete("/me/blocks/{name}", response=DONE)
def unblock(request: PlayerRequest, name: str) -> Status[None]:
    blocking.unblock(request.auth, player_named(name))
    return Status(204, None)


@router.put("/me/mutes/{name}", response=DONE)
def mute(request: PlayerRequest, name: str) -> Status[None]:
    """Hides a player's chat from the caller, at every table."""
    muting.mute(request.auth, player_named(name))
    return Status(204, None)


@router.delete("/me/mutes/{name}", response=DONE)
def unmute(request: PlayerRequest, name: str) -> Status[None]:
    muting.unmute(request.auth, player_named(name))
    return Status(204, None)
