"""Ratings and ladders. Anyone may read them."""

from typing import Literal

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from games.ladders import ranking, trust
from games.ladders.models import RatingChange, Section, Standing
from games.ladders.skill import START
from games.matches.api import table_for
from games.players.directory import player_named
from games.rules import GAMES
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.site.api import ANYONE, REFUSALS
from games.site.refusals import NotFoundError

router = Router(tags=["ladders"], auth=ANYONE)


class Rating(BaseModel):
    rating: int = START
    matches: int = 0
    provisional: bool = Field(default=True, description="The player has no rank yet")
    established: bool = False
    needs: str = Field(description="What a rank still takes, in words; empty once there is one")


class Profile(BaseModel):
    name: str
    program: bool = Field(description="The account is played by a program, and is not rated")
    ratings: dict[str, Rating] = Field(description="By game")


class LadderQuery(BaseModel):
    page: int = Field(1, ge=1)
    season: str = Field("", pattern=r"^([0-9]{4}-Q[1-4])?$", description="Such as 2027-Q1")
    provisional: bool = Field(False, description="List the players who have no rank yet instead")


class LadderRow(BaseModel):
    rank: int
    name: str
    rating: int
    matches: int
    wins: int
    points: int | None = Field(description="What a season ranks by; null for all time")


class LadderPage(BaseModel):
    players: list[LadderRow]
    total: int
    next: int | None


class Change(BaseModel):
    seat: int
    before: int
    after: int
    withheld: Literal["", "unopposed", "season", "limit"] = Field(description="Why it counted less")


class Changes(BaseModel):
    changes: list[Change]


@router.get("/players/{name}", response={200: Profile, **REFUSALS})
def get_player(request: HttpRequest, name: str) -> Json:
    player = player_named(name)
    standings = ranking.standings_of(player)
    ratings = {game: _rating(standings.get(game)) for game in GAMES}
    return {"name": player.username, "program": player.is_bot, "ratings": ratings}


def _rating(standing: Standing | None) -> Rating:
    needs = trust.still_needed(standing)
    if standing is None:
        return Rating(needs=needs)
    return Rating(
        rating=standing.rating,
        matches=standing.matches,
        provisional=standing.provisional,
        established=standing.established,
        needs=needs,
    )


@router.get("/ladders/{game}", response={200: LadderPage, **REFUSALS})
def get_ladder(request: HttpRequest, game: str, query: Query[LadderQuery]) -> Json:
    """Gives fifty players a page, best first: of all time, or of one season."""
    if game not in GAMES:
        raise NotFoundError(gettext_noop("there is no such ladder"))
    section = Section.PROVISIONAL if query.provisional else Section.RANKED
    everyone = ranking.Ranking(ranking.find_ladder(game, query.season), section)
    end = query.page * ranking.PAGE_SIZE
    players = [
        {
            "rank": row.rank,
            "name": row.standing.user.username,
            "rating": row.standing.rating,
            "matches": row.standing.matches,
            "wins": row.standing.wins,
            "points": row.standing.score if query.season else None,
        }
        for row in everyone[end - ranking.PAGE_SIZE : end]
    ]
    more = end < len(everyone)
    return {"players": players, "total": len(everyone), "next": query.page + 1 if more else None}


@router.get("/matches/{id}/ratings", response={200: Changes, **REFUSALS})
def get_rating_changes(request: HttpRequest, id: str) -> Json:
    """Gives what a match did to each rating. Empty if it is unrated, unfinished or void."""
    changes = RatingChange.objects.filter(result=table_for(request, id).match.pk).order_by("seat")
    return {"changes": list(changes.values("seat", "before", "after", "withheld"))}
