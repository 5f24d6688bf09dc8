"""The ranked queue. Every route answers with the same picture of it."""

from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router
from pydantic import BaseModel, Field

from games.api.auth import ANYONE, PlayerRequest, viewer_id
from games.api.errors import REFUSALS
from games.api.schemas import Body
from games.lobby import queue, queue_tables
from games.models.event import iso
from games.models.queue import Offer, Pace, Ticket
from games.rules import GAMES, shuffle
from games.rules.events import Json

router = Router(tags=["queue"])


class Entry(Body):
    game: str = Field(examples=list(GAMES))
    pace: Pace = Field(Pace.LIVE, strict=False)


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
    waiting: int


class OfferedTable(BaseModel):
    commitment: str
    seconds_left: float
    seats: int
    accepted: int


class HeldTicket(BaseModel):
    game: str
    pace: Pace
    status: Literal["waiting", "offered", "accepted", "seated"]
    since: str
    offer: OfferedTable | None
    match: str | None = Field(description="The match's id, for a minute after it starts")


class Queues(BaseModel):
    queues: list[QueueLine]
    tickets: list[HeldTicket] = Field(description="The caller's")


QUEUES: dict[Any, Any] = {200: Queues, **REFUSALS}


@router.get("/queue", response=QUEUES, auth=ANYONE)
def get_queues(request: HttpRequest) -> Json:
    now = timezone.now()
    waiting = queue.waiting(now)
    tickets = Ticket.objects.filter(user__in=[viewer_id(request)]).select_related("offer")
    tickets = tickets.filter(match__ended_at=None)  # "your table is ready" must stay true
    lines = [
        {
            "game": game.name,
            "pace": pace,
            "seats": queue_tables.table_size(game),
            "turn_seconds": terms.turn_seconds,
            "waiting": waiting[game.name, pace],
        }
        for game in GAMES.values()
        for pace, terms in queue_tables.TERMS.items()
    ]
    return {"queues": lines, "tickets": [_ticket(each, now) for each in tickets.order_by("pk")]}


@router.post("/queue", response=QUEUES)
def enter_queue(request: PlayerRequest, body: Entry) -> Json:
    """Takes a ticket, or keeps the one held. A live ticket replaces any other live one."""
    queue.enter(request.auth, body.game, body.pace)
    return get_queues(request)


@router.post("/queue/heartbeat", response=QUEUES)
def keep_ticket_alive(request: PlayerRequest) -> Json:
    """Send this every 2 seconds or so while holding a live ticket. It lapses after 30."""
    queue.keep_alive(request.auth)
    return get_queues(request)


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
        "since": iso(ticket.created_at),
        "offer": _offer(ticket.offer, now) if ticket.offer else None,
        "match": ticket.match_id,
    }


def _offer(offer: Offer, now: datetime) -> Json:
    answers = list(offer.tickets.values_list("accepted_at", flat=True))
    return {
        "commitment": offer.commitment,
        "seconds_left": max((offer.expires_at - now).total_seconds(), 0),
        "seats": len(answers),
        "accepted": sum(answer is not None for answer in answers),
    }
