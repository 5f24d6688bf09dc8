"""Tournaments: finding, entering and organising them."""

from datetime import datetime
from itertools import groupby
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import AwareDatetime, BaseModel, Field

from accounts.models import User
from games.clubs import access as clubs
from games.house_rules.api import HouseRules
from games.lobby.api.listings import StatusName
from games.matches.models import iso
from games.moderation import reports
from games.players.directory import player_named
from games.rules import GAMES
from games.rules.events import Json
from games.site.api import (
    ANYONE,
    DONE,
    REFUSALS,
    AnyPage,
    Body,
    Page,
    PlayerRequest,
    page_of,
    viewer_id,
)
from games.tournaments import entering, notices, organising, plans, standings
from games.tournaments.access import find
from games.tournaments.formats import FORMATS
from games.tournaments.models import Announcement, State, Tournament

ANNOUNCEMENTS_SHOWN = 50
_AS_STORED = ("wins", "seed", "state", "checked_in", "trophy")

router = Router(tags=["tournaments"])


class TournamentPlan(Body):
    name: str
    game: str = Field(examples=list(GAMES))
    format: str = Field(examples=list(FORMATS))
    turn_seconds: int = Field(description="5 to 600, or 3600 to 1209600")
    rounds: int | None = Field(None, description="By default, as the entrants and the format need")
    options: HouseRules | None = None
    starts_at: Annotated[AwareDatetime, Field(strict=False)] | None = None
    rated: bool | None = False
    private: bool | None = False

    def plan(self) -> plans.Plan:
        return plans.Plan(**self.model_dump(exclude_none=True, exclude={"club"}))


class NewTournament(TournamentPlan):
    club: str | None = Field(None, description="The id of a club of the caller's")


class Named(Body):
    name: str


class NewAnnouncement(Body):
    text: str


class TextReport(Body):
    reason: str = ""
    announcement: int | None = Field(None, ge=1, lt=2**63, description="Or else the name is meant")


class Announced(BaseModel):
    id: int
    act: str
    text: str
    author: str | None
    at: str


class Round(BaseModel):
    matches: list[str]
    byes: list[str]


class TournamentStanding(BaseModel):
    rank: int
    name: str
    points: int | float
    opposition: int | float
    wins: int
    seed: int | None
    state: str = Field(examples=State.values)
    checked_in: bool
    trophy: bool
    out_in_round: int | None = Field(description="Of a knockout, before its final table")


class TournamentSummary(BaseModel):
    id: str
    name: str
    status: StatusName
    game: str
    format: str
    turn_seconds: int
    options: dict[str, Any]
    starts_at: datetime | None
    rated: bool
    private: bool
    club: str | None
    organiser: str


class WholeTournament(TournamentSummary):
    checking_in: bool
    planned_rounds: int
    rounds: list[Round]
    standings: list[TournamentStanding]
    asking: list[str] = Field(description="To be admitted late; only those who run it are told")
    announcements: list[Announced]
    next: int | None = Field(description="With `page`, if there are more rounds or standings")


class Tournaments(BaseModel):
    tournaments: list[TournamentSummary]
    next: int | None


WHOLE: dict[Any, Any] = {200: WholeTournament, **REFUSALS}
MADE: dict[Any, Any] = {201: WholeTournament, **REFUSALS}


@router.get("/tournaments", response={200: Tournaments, **REFUSALS}, auth=ANYONE)
def list_tournaments(
    request: HttpRequest, status: StatusName | None = None, club: str | None = None, page: Page = 1
) -> Json:
    """Gives the public ones, the caller's own and their clubs', newest first."""
    found = Tournament.objects.listed(viewer_id(request)).select_related("organiser")
    if status:
        found = found.filter(status=status)
    if club is not None:
        found = found.filter(club=clubs.as_member(club, viewer_id(request)))
    rows, following = page_of(found.order_by("-created_at", "pk"), page)
    return {"tournaments": [_summary(each) for each in rows], "next": following}


@router.post("/tournaments", response=MADE)
def create_tournament(request: PlayerRequest, body: NewTournament) -> Status[Json]:
    """The caller organises it, and is not entered by this."""
    club = None if body.club is None else clubs.find(body.club, request.auth.pk)
    return Status(201, _whole(request, organising.create(request.auth, body.plan(), club)))


@router.get("/tournaments/{id}", response=WHOLE, auth=ANYONE)
def get_tournament(request: HttpRequest, id: str, page: AnyPage = None) -> Json:
    """Until the start, `standings` has the entrants in the order of joining."""
    return _whole(request, find(id, viewer_id(request)), page)


@router.put("/tournaments/{id}", response=WHOLE)
def edit_tournament(request: PlayerRequest, id: str, body: TournamentPlan) -> Json:
    """Changes the plan before the start. Only the organiser may."""
    organising.edit(tournament := find(id, request.auth.pk), request.auth, body.plan())
    return _whole(request, tournament)


@router.post("/tournaments/{id}/join", response=WHOLE)
def join_tournament(request: PlayerRequest, id: str) -> Json:
    """Call it again to check in, or to return after leaving."""
    entering.join(tournament := find(id, request.auth.pk), request.auth)
    return _whole(request, tournament)


@router.post("/tournaments/{id}/withdraw", response=WHOLE)
def withdraw_from_tournament(request: PlayerRequest, id: str) -> Json:
    """Withdraws the caller, and resigns their tables in play."""
    entering.withdraw(tournament := find(id, request.auth.pk), request.auth)
    return _whole(request, tournament)


@router.post("/tournaments/{id}/ask", response=WHOLE)
def ask_to_enter_late(request: PlayerRequest, id: str) -> Json:
    entering.ask(tournament := find(id, request.auth.pk), request.auth)
    return _whole(request, tournament)


@router.post("/tournaments/{id}/check-in", response=WHOLE)
def open_check_in(request: PlayerRequest, id: str) -> Json:
    """Opens the check-in: only those who now call `join` will be seated. Only the organiser may."""
    organising.open_check_in(tournament := find(id, request.auth.pk), request.auth)
    return _whole(request, tournament)


@router.post("/tournaments/{id}/start", response=WHOLE)
def start_tournament(request: PlayerRequest, id: str) -> Json:
    """Starts the tournament. Only the organiser may."""
    organising.start(tournament := find(id, request.auth.pk), request.auth)
    return _whole(request, tournament)


@router.post("/tournaments/{id}/admit", response=WHOLE)
def admit_entrant(request: PlayerRequest, id: str, body: Named) -> Json:
    """Admits someone who asked to enter late, or who was removed. Only the organiser may."""
    tournament = find(id, request.auth.pk)
    organising.admit(tournament, request.auth, player_named(body.name, active=True))
    return _whole(request, tournament)


@router.post("/tournaments/{id}/remove", response=WHOLE)
def remove_entrant(request: PlayerRequest, id: str, body: Named) -> Json:
    """Removes an entrant. Only the organiser may."""
    tournament = find(id, request.auth.pk)
    organising.remove(tournament, request.auth, player_named(body.name))
    return _whole(request, tournament)


@router.post("/tournaments/{id}/announcements", response=WHOLE)
def announce_to_entrants(request: PlayerRequest, id: str, body: NewAnnouncement) -> Json:
    """Posts an announcement. Only the organiser may."""
    organising.announce(tournament := find(id, request.auth.pk), request.auth, body.text)
    return _whole(request, tournament)


@router.post("/tournaments/{id}/matches/{match_id}/end", response=WHOLE)
def end_table(request: PlayerRequest, id: str, match_id: str) -> Json:
    """Ends a table as a draw among those who stayed. Only the organiser may."""
    organising.end_table(tournament := find(id, request.auth.pk), request.auth, match_id)
    return _whole(request, tournament)


@router.post("/tournaments/{id}/cancel", response=WHOLE)
def cancel_tournament(request: PlayerRequest, id: str) -> Json:
    """Cancels the tournament and its unrated tables, while rated ones play on.

    Only the organiser may.
    """
    organising.cancel(tournament := find(id, request.auth.pk), request.auth)
    return _whole(request, tournament)


@router.post("/tournaments/{id}/repeat", response=MADE)
def repeat_tournament(request: PlayerRequest, id: str) -> Status[Json]:
    """Makes a new tournament like it, to be started by hand. Only the organiser may."""
    return Status(201, _whole(request, organising.repeat(find(id, request.auth.pk), request.auth)))


@router.post("/tournaments/{id}/report", response=DONE)
def report_tournament(request: PlayerRequest, id: str, body: TextReport) -> Status[None]:
    reports.report_text(request.auth, find(id, request.auth.pk), body.reason, body.announcement)
    return Status(204, None)


def announced(announcement: Announcement) -> Json:
    return {
        "id": announcement.pk,
        "act": announcement.act,
        "text": notices.words_of(announcement),
        "author": announcement.author and announcement.author.username,
        "at": iso(announcement.created_at),
    }


def _summary(tournament: Tournament) -> Json:
    own: Json = {"options": tournament.house_rules, "club": tournament.club_id}
    own["organiser"] = tournament.organiser.username
    plain = TournamentSummary.model_fields.keys() - own
    return {name: getattr(tournament, name) for name in plain} | own


def _whole(request: HttpRequest, tournament: Tournament, page: int | None = None) -> Json:
    numbers, more_rounds = page_of(range(1, tournament.rounds + 1), page)
    pairings = tournament.pairings.filter(round__in=numbers).values_list(
        "round", "match", "players"
    )
    entrants, viewer = list(enumerate(tournament.standings(), 1)), viewer_id(request)
    ranked, more_ranked = page_of(entrants, page)
    names = dict(tournament.entrants.values_list("user", "user__username"))
    asking = User.objects.filter(entries__tournament=tournament, entries__state=State.ASKING)
    rounds = (list(tables) for _, tables in groupby(pairings, key=lambda each: each[0]))
    out = standings.eliminated(tournament)
    return _summary(tournament) | {
        "checking_in": tournament.checking_in,
        "planned_rounds": plans.rounds_of(tournament, len(entrants)),
        "rounds": [
            {
                "matches": [match for _, match, _ in tables if match],
                "byes": [names[players[0]] for _, match, players in tables if not match],
            }
            for tables in rounds
        ],
        "standings": [
            {
                "rank": rank,
                "name": each.user.username,
                "points": _number(each.points),
                "opposition": _number(each.opposition),
                "out_in_round": out.get(each.user_id),
                **{name: getattr(each, name) for name in _AS_STORED},
            }
            for rank, each in ranked
        ],
        "next": more_rounds or more_ranked,
        "asking": [user.username for user in asking] if tournament.is_managed_by(viewer) else [],
        "announcements": [
            announced(each)
            for each in tournament.announcements.for_reader(viewer)[:ANNOUNCEMENTS_SHOWN]
        ],
    }


def _number(points: float) -> float:
    return int(points) if points.is_integer() else points
