"""Opening a table, and filling it."""

from functools import partial

from ninja import Header, Router, Status

from games.lobby import seating, tables
from games.lobby.models import LONGEST_KEY
from games.matches import schemas
from games.matches.api import VIEW, callers_view, view_after
from games.players.directory import player_named
from games.rules.events import Json
from games.site.api import REFUSALS, PlayerRequest

router = Router(tags=["tables"])


@router.post("/matches", response={201: schemas.View, **REFUSALS})
def open_table(
    request: PlayerRequest,
    body: schemas.NewMatch,
    key: str = Header("", alias="Idempotency-Key", max_length=LONGEST_KEY, pattern="^[ -~]*$"),  # type: ignore[type-arg]
) -> Status[Json]:
    """Opens a table and seats the caller. A table that the bots fill starts at once.

    For a day, the same `Idempotency-Key` gives the same table.
    """
    plan = tables.TablePlan(**body.model_dump(exclude_none=True, exclude={"invite"}))
    guests = [player_named(name, active=True) for name in body.invite or ()]
    return Status(201, callers_view(request, tables.challenge(request.auth, plan, guests, key)))


@router.post("/matches/{id}/join", response=VIEW)
def join(request: PlayerRequest, id: str, body: schemas.Join | None = None) -> Json:
    """Takes a seat. Someone already seated, such as the host, may call it to add a seed."""
    seed = body.seed if body else None
    return view_after(request, id, partial(seating.join, user=request.auth, seed=seed))


@router.post("/matches/{id}/bots", response=VIEW)
def add_bots(request: PlayerRequest, id: str, body: schemas.NewBots) -> Json:
    """For the host: the person who has sat at the table longest."""
    add = partial(seating.add_bots, host=request.auth, level=body.level, count=body.count)
    return view_after(request, id, add)


@router.post("/matches/{id}/remove", response=VIEW)
def remove_player(request: PlayerRequest, id: str, body: schemas.Removal) -> Json:
    """For the host. A person who is removed cannot join this table again."""
    remove = partial(seating.remove_player, host=request.auth, name=body.name)
    return view_after(request, id, remove)


@router.post("/matches/{id}/start", response=VIEW)
def start_short(request: PlayerRequest, id: str) -> Json:
    """For the host: starts with the players who are there."""
    return view_after(request, id, partial(seating.start_short, host=request.auth))


@router.post("/matches/{id}/rematch", response=VIEW)
def rematch(request: PlayerRequest, id: str) -> Json:
    """Opens or joins the rematch of a finished match, and answers with its view."""
    return callers_view(request, tables.rematch(request.auth, id))
