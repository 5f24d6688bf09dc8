"""The daily deals."""

import datetime
from typing import Literal

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from games.clubs.access import as_member
from games.daily import days, entering, progress, standings
from games.daily.models import Day, Entrant, today
from games.matches.api import VIEW, callers_view
from games.matches.models import iso
from games.rules.events import Json
from games.site.api import ANYONE, REFUSALS, Page, PlayerRequest, page_of, viewer_id

router = Router(tags=["daily"])


class DailyBoard(BaseModel):
    number: int
    match: str | None = Field(description="The id of the caller's match")
    status: Literal["new", "playing", "finished"]
    place: int | None
    percent: float | None
    commitment: str
    secret: str | None = Field(description="Once the day has closed")


class DailyBoards(BaseModel):
    date: datetime.date
    closes: str
    boards: list[DailyBoard]


class DailyEntrant(BaseModel):
    name: str
    bot: str | None = Field(description="The level of a house entrant; null for a person")
    percent: float


class DailyResult(DailyEntrant):
    place: int
    match: str


class DailyResults(BaseModel):
    results: list[DailyResult]
    next: int | None


class DailyStanding(DailyEntrant):
    rank: int
    boards: int = Field(description="How many they have finished")


class DailyStandings(BaseModel):
    date: datetime.date
    closed: bool
    scored: bool = Field(description="False while some percentages have yet to be worked out again")
    standings: list[DailyStanding]
    next: int | None


class MonthlyRow(BaseModel):
    rank: int
    name: str
    points: float
    days: int


class MonthlyLadder(BaseModel):
    month: str
    players: list[MonthlyRow]
    next: int | None


class MonthQuery(BaseModel):
    month: str = Field("", pattern=r"^(2[0-9]{3}-(0[1-9]|1[0-2]))?$", description="Such as 2027-01")


class ClubDailyRow(BaseModel):
    rank: int
    name: str
    percent: float
    boards: int


class ClubDaily(BaseModel):
    standings: list[ClubDailyRow]
    next: int | None


@router.get("/daily", response={200: DailyBoards, **REFUSALS}, auth=ANYONE)
def get_today(request: HttpRequest) -> Json:
    """Gives today's six boards, and how far the caller has come with each."""
    return _boards(request, days.current())


@router.post("/daily/boards/{n}", response=VIEW)
def play_board(request: PlayerRequest, n: int) -> Json:
    """Starts the caller's one try at a board of today, or finds it. Play it like any match."""
    return callers_view(request, entering.play(request.auth, days.board_of(days.current(), n)))


@router.get("/daily/ladder", response={200: MonthlyLadder, **REFUSALS}, auth=ANYONE)
def get_monthly_ladder(request: HttpRequest, query: Query[MonthQuery], page: Page = 1) -> Json:
    """Gives the sum of each player's best 15 closed days, in this month or another."""
    month = datetime.date.fromisoformat(f"{query.month}-01") if query.month else today()
    found, following = page_of(standings.of_month(month), page)
    players = [
        {"rank": each.rank, "name": row.user.username, "points": row.points, "days": row.days}
        for each in found
        for row in [each.row]
    ]
    return {"month": f"{month:%Y-%m}", "players": players, "next": following}


@router.get("/daily/{date}", response={200: DailyStandings, **REFUSALS}, auth=ANYONE)
def get_standings(request: HttpRequest, date: datetime.date, page: Page = 1) -> Json:
    """Gives a day's entrants, best first. Equal percentages share a rank."""
    day = days.find(date)
    if day.is_open:
        progress.catch_up(day, viewer_id(request))
    found, following = page_of(standings.of_day(day), page)
    rows = [
        {"rank": each.rank, "percent": each.row.percent, "boards": each.row.boards} | _who(each.row)
        for each in found
    ]
    return {
        "date": day.date,
        "closed": day.closed_at is not None,
        "scored": day.is_scored,
        "standings": rows,
        "next": following,
    }


@router.get("/daily/{date}/boards", response={200: DailyBoards, **REFUSALS}, auth=ANYONE)
def get_boards(request: HttpRequest, date: datetime.date) -> Json:
    """Gives any day's boards, each with the caller's latest try."""
    return _boards(request, days.find(date))


@router.get("/daily/{date}/boards/{n}", response={200: DailyResults, **REFUSALS}, auth=ANYONE)
def get_results(request: HttpRequest, date: datetime.date, n: int, page: Page = 1) -> Json:
    """Gives everyone's place on a board, best first.

    On an open day, only once the caller has one.
    """
    own = progress.own_board(days.find(date), n, viewer_id(request))
    progress.require_results(own)
    found, following = page_of(standings.Results(own.board), page)
    results = [
        {"place": each.place, "percent": percent, "match": each.match_id} | _who(each.entrant)
        for each, percent in found
        if each.entrant
    ]
    return {"results": results, "next": following}


@router.post("/daily/{date}/boards/{n}", response=VIEW)
def play_board_of_day(request: PlayerRequest, date: datetime.date, n: int) -> Json:
    """Begins or resumes a try. On a day that has closed, the try is unranked."""
    return callers_view(request, entering.play(request.auth, days.board_of(days.find(date), n)))


def _boards(request: HttpRequest, day: Day) -> Json:
    boards = [
        {
            "number": own.board.number,
            "match": own.attempt.match_id if own.attempt else None,
            "status": own.status,
            "place": own.place,
            "percent": own.percent,
            "commitment": own.board.commitment,
            "secret": None if day.is_open else own.board.secret,
        }
        for own in (each.latest for each in progress.boards_of(day, viewer_id(request)))
    ]
    return {"date": day.date, "closes": iso(day.closes), "boards": boards}


def _who(entrant: Entrant) -> Json:
    return {"name": entrant.name, "bot": entrant.bot or None}


@router.get("/clubs/{id}/daily/{date}", response={200: ClubDaily, **REFUSALS})
def get_club_daily(request: PlayerRequest, id: str, date: datetime.date, page: Page = 1) -> Json:
    """Gives a day's standings of the daily deals, cut down to the members."""
    people = as_member(id, request.auth.pk).people
    rows, following = page_of(standings.of_day(days.find(date), people), page)
    return {
        "standings": [
            {"rank": each.rank, "name": each.row.name}
            | {"percent": each.row.percent, "boards": each.row.boards}
            for each in rows
        ],
        "next": following,
    }
