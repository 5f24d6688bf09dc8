"""Opening a table, and filling it."""

from functools import partial

from ninja import Header, Router, Status
from pydantic import Field

from games.house_rules.api import HouseRules
from games.lobby import seating, tables
from games.lobby.invitations import MOST_PER_TABLE
from games.lobby.models import LONGEST_KEY
from games.matches import schemas
from games.matches.api import VIEW, callers_view, view_after
from games.players.directory import player_named
from games.rules import GAMES
from games.rules.events import Json
from games.site.api import REFUSALS, Body, PlayerRequest

router = Router(tags=["tables"])


class NewMatch(Body):
    game: str = Field(examples=list(GAMES))
    seats: int = Field(description="The caller and the bots included", examples=[4])
    options: HouseRules | None = None
    turn_seconds: int | None = Field(None, description="5 to 600, 3600 to 1209600, or no clock")
    bank_seconds: int | None = Field(None, description="Unused time is kept, up to this much")
    night_pause: bool | None = Field(False, description="For turns of 1 to 12 hours")
    rated: bool | None = False
    private: bool | None = False
    tracker: bool | None = Field(None, description="By default, on by correspondence")
    bots: list[str] | None = Field(None, examples=[["easy", "plain", "hard"]])
    club: str | None = Field(
        None, pattern="^[A-Za-z0-9]*$", min_length=1, description="For its members only"
    )
    invite: list[str] | None = Field(None, max_length=MOST_PER_TABLE, description="Names")


class Join(Body):
    seed: str | None = Field(None, description="32 random bytes as hex, mixed into the shuffle")


class NewBots(Body):
    level: str = Field(examples=["plain"])
    count: int | None = Field(None, description="By default, as many as fill the table")


class Removal(Body):
    name: str


@router.post("/matches", response={201: schemas.View, **REFUSALS})
def open_table(
    request: PlayerRequest,
    body: NewMatch,
    key: str = Header("", alias="Idempotency-Key", max_length=LONGEST_KEY, pattern="^[ -~]*$"),  # type: ignore[type-arg]
) -> Status[Json]:
    """Opens a table and seats the caller. A table that the bots fill starts at once.

    For a day, the same `Idempotency-Key` gives the same table.
    """
    plan = tables.TablePlan(**body.model_dump(exclude_none=True, exclude={"invite"}))
    guests = [player_named(name, active=True) for name in body.invite or ()]
    return Status(201, callers_view(request, tables.challenge(request.auth, plan, guests, key)))


@router.post("/matches/{id}/join", response=VIEW)
def join(request: PlayerRequest, id: str, body: Join | None = None) -> Json:
    """Takes a seat. Someone already seated, such as the host, may call it to add a seed."""
    seed = body.seed if body else None
    return view_after(request, id, partial(seating.join, user=request.auth, seed=seed))


@router.post("/matches/{id}/bots", response=VIEW)
def add_bots(request: PlayerRequest, id: str, body: NewBots) -> Json:
    """Adds bots. Only the host may, who is the person who has sat at the table longest."""
    add = partial(seating.add_bots, host=request.auth, level=body.level, count=body.count)
    return view_after(request, id, add)


@router.post("/matches/{id}/remove", response=VIEW)
def remove_player(request: PlayerRequest, id: str, body: Removal) -> Json:
    """Removes a player, who then cannot join this table again. Only the host may."""
    remove = partial(seating.remove_player, host=request.auth, name=body.name)
    return view_after(request, id, remove)


@router.post("/matches/{id}/start", response=VIEW)
def start_short(request: PlayerRequest, id: str) -> Json:
    """Starts with the players who are there. Only the host may."""
    return view_after(request, id, partial(seating.start_short, host=request.auth))
