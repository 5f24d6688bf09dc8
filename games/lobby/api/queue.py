"""The ranked queue. Every route answers with the same picture of it."""

from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router
from pydantic import BaseModel, Field

from games.lobby import pool, queue
from games.lobby.models import Offer, Pace, Ticket
from games.matches.models import iso
from games.rules import GAMES, shuffle
from games.rules.events import Json
from games.site.api import ANYONE, REFUSALS, Body, PlayerRequest, viewer_id

router = Router(tags=["queue"])


class Entry(Body):
    game: str = Field(examples=list(GAMES))
    pace: Pace = Field(Pace.LIVE, strict=False)
    bots: bool | None = Field(
        None, description="Whether hard bots may fill a table of two people. At first they may"
    )


class Acceptance(Body):
    commitment: str = Field(description="Of the offer that is being accepted")
    seed: str | None = Field(
        None, pattern=f"^{shuffle.AS_HEX}$", description="32 random bytes, mixed into the shuffle"
    )


class QueueLine(BaseModel):
    game: str
    pace: Pace
    seats: int
    turn_seconds: int
    waiting: int = Field(description="In the queue, or at a public table like its own")
    fewest_seats: int
    fewest_after_seconds: int = Field(description="The wait after which so few will do")


class OfferedTable(BaseModel):
    commitment: str
    seconds_left: float
    seats: int
    accepted: int
    bots: int = Field(description="They are counted in `seats` and in `accepted`")


class HeldTicket(BaseModel):
    game: str
    pace: Pace
    status: Literal["waiting", "offered", "accepted", "seated"]
    since: str
    from_table: bool = Field(description="The caller keeps a seat at an open table")
    bots: bool = Field(description="The caller takes a table that bots fill")
    offer: OfferedTable | None
    match: str | None = Field(description="The match's id, for a minute after it starts")


class Queues(BaseModel):
    queues: list[QueueLine]
    tickets: list[HeldTicket] = Field(description="The caller's")


QUEUES: dict[Any, Any] = {200: Queues, **REFUSALS}


@router.get("/queue", response=QUEUES, auth=ANYONE)
def get_queues(request: HttpRequest) -> Json:
    return _picture(_tickets_of(request))


def _tickets_of(request: HttpRequest) -> list[Ticket]:
    user_id = viewer_id(request)
    return list(queue.tickets_of(user_id)) if user_id else []


def _picture(tickets: list[Ticket]) -> Json:
    now = timezone.now()
    waiting = queue.waiting(now)
    lines = [
        {
            "game": game.name,
            "pace": pace,
            "seats": pool.table_size(game),
            "turn_seconds": terms.turn_seconds,
            "fewest_seats": game.ranked.seats[0],
            "fewest_after_seconds": terms.short_after.total_seconds(),
            "waiting": waiting[game.name, pace],
        }
        for game in GAMES.values()
        for pace, terms in pool.TERMS.items()
    ]
    return {"queues": lines, "tickets": [_ticket(each, now) for each in tickets]}


@router.post("/queue", response=QUEUES)
def enter_queue(request: PlayerRequest, body: Entry) -> Json:
    """Takes a ticket, or keeps the one held. A live ticket replaces any other live one."""
    queue.enter(request.auth, body.game, body.pace, bots=body.bots)
    return get_queues(request)


@router.post("/queue/heartbeat", response=QUEUES)
def keep_ticket_alive(request: PlayerRequest) -> Json:
    """Send this every 2 seconds or so while holding a live ticket. It lapses after 30.

    An open `/ws/v1/me` does the same.
    """
    tickets = _tickets_of(request)
    # An offer has a time limit of its own, and a crowd's heartbeats would crowd out its answers.
    queue.renew(ticket for ticket in tickets if ticket.status == "waiting")
    return _picture(tickets)


@router.post("/queue/accept", response=QUEUES)
def accept_offer(request: PlayerRequest, body: Acceptance) -> Json:
    """The match starts if everyone accepts within 20 seconds. Sending this twice does no harm."""
    queue.accept(request.auth, body.commitment, body.seed)
    return get_queues(request)


@router.delete("/queue/{game}/{pace}", response=QUEUES)
def leave_queue(request: PlayerRequest, game: str, pace: Pace) -> Json:
    """Gives up a ticket, and so declines its offer."""
    queue.leave(request.auth, game, pace)
    return get_queues(request)


def _ticket(ticket: Ticket, now: datetime) -> Json:
    return {
        "game": ticket.game,
        "pace": ticket.pace,
        "status": ticket.status,
        "from_table": ticket.from_table,
        "bots": ticket.bots,
        "since": iso(ticket.created_at),
        "offer": _offer(ticket.offer, now) if ticket.offer else None,
        "match": ticket.match_id,
    }


def _offer(offer: Offer, now: datetime) -> Json:
    answers = dict(queue.answers_to(offer))
    seated = offer.match.seats.exclude(user__in=answers).count() if offer.match else 0
    unasked = seated + offer.bots
    return {
        "commitment": offer.commitment,
        "seconds_left": max((offer.expires_at - now).total_seconds(), 0),
        "seats": len(answers) + unasked,
        "accepted": sum(answer is not None for answer in answers.values()) + unasked,
        "bots": offer.bots,
    }
