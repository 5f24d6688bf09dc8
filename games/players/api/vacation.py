"""When the caller's clocks stop: on vacation, and at night."""

from typing import Annotated, Any

from django.utils import timezone
from ninja import Router
from pydantic import BaseModel, Field

from accounts.models import User
from games.matches.models import iso
from games.players import vacation
from games.rules.events import Json
from games.site.api import REFUSALS, Body, PlayerRequest

router = Router(tags=["vacation"])

Hour = Annotated[int, Field(ge=0, le=23, description="In the caller's time zone")]


class OwnNight(Body):
    starts: Hour


class NewVacation(Body):
    days: int = Field(description=f"1 to {vacation.DAYS_A_YEAR}", examples=[7])


class Allowance(BaseModel):
    away_until: str | None
    days_left: int = Field(description="In this calendar year")


ALLOWANCE: dict[Any, Any] = {200: Allowance, **REFUSALS}


@router.get("/me/vacation", response=ALLOWANCE)
def get_vacation(request: PlayerRequest) -> Json:
    return _allowance(request.auth)


@router.post("/me/vacation", response=ALLOWANCE)
def start_vacation(request: PlayerRequest, body: NewVacation) -> Json:
    """Holds the caller's correspondence clocks from now. Moving or joining a table ends it."""
    vacation.start(request.auth, body.days)
    return _allowance(request.auth)


@router.delete("/me/vacation", response=ALLOWANCE)
def end_vacation(request: PlayerRequest) -> Json:
    """Days that have not begun go back to the allowance."""
    vacation.end(request.auth)
    return _allowance(request.auth)


@router.get("/me/night", response={200: OwnNight, **REFUSALS})
def get_night(request: PlayerRequest) -> Json:
    return {"starts": request.auth.night_starts}


@router.put("/me/night", response={200: OwnNight, **REFUSALS})
def choose_night(request: PlayerRequest, body: OwnNight) -> Json:
    """Sets the night for matches that start from now on.

    Those under way keep the one that they began with.
    """
    request.auth.night_starts = body.starts
    request.auth.save(update_fields=["night_starts"])
    return get_night(request)


def _allowance(user: User) -> Json:
    now = timezone.now()
    away_until = iso(user.away_until) if user.is_away(now) else None
    return {"away_until": away_until, "days_left": vacation.days_left(user, now)}
