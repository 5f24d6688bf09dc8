"""Clubs: finding, joining and running them, and what they show to their members."""

from typing import Any

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel, Field

from games.clubs import members, running
from games.clubs.access import as_member, find, require_admin
from games.clubs.models import ADMINS, Club, Role
from games.house_rules import rule_sets
from games.house_rules.api import NewRuleSet, SavedSet, SavedSets, described
from games.ladders.models import ALL_TIME
from games.lobby.api.listings import StatusName, listing
from games.matches.schemas import Matches
from games.moderation import reports
from games.players.directory import player_named
from games.players.models import Presence
from games.rules import game_named
from games.rules.events import Json
from games.site.api import (
    ANYONE,
    DONE,
    PAGE_SIZE,
    REFUSALS,
    Body,
    Page,
    PlayerRequest,
    page_of,
    viewer_id,
)
from games.tournaments.api import Announced, NewAnnouncement, TextReport, announced

router = Router(tags=["clubs"])


class ClubPlan(Body):
    name: str
    description: str = ""
    entry: str = Field("open", examples=Club.Entry.values)


class ClubCode(Body):
    code: str = Field("", description="From the club's link")


class NewRole(Body):
    role: str = Field(examples=["member", "admin", "owner", "banned"])


class ClubSummary(BaseModel):
    id: str
    name: str
    description: str
    entry: str


class WholeClub(ClubSummary):
    members: int
    role: str | None = Field(description="The caller's", examples=Role.values)
    link: str | None = Field(description="It lets anyone in; only admins are told")


class Clubs(BaseModel):
    clubs: list[ClubSummary]
    next: int | None


class ClubMember(BaseModel):
    name: str
    role: str
    online: bool


class ClubMembers(BaseModel):
    members: list[ClubMember]
    next: int | None


class Announcements(BaseModel):
    announcements: list[Announced]
    next: int | None


class ClubRung(BaseModel):
    rank: int
    name: str
    rating: int
    matches: int
    provisional: bool


class ClubLadder(BaseModel):
    standings: list[ClubRung]
    next: int | None


WHOLE: dict[Any, Any] = {200: WholeClub, **REFUSALS}


@router.get("/clubs", response={200: Clubs, **REFUSALS}, auth=ANYONE)
def list_clubs(request: HttpRequest, mine: bool = False, page: Page = 1) -> Json:
    """Gives those that are not private, or else the caller's own."""
    found = Club.objects.of(viewer_id(request)) if mine else Club.objects.listed()
    rows, following = page_of(found.order_by("name", "pk"), page)
    return {"clubs": [_summary(each) for each in rows], "next": following}


@router.post("/clubs", response={201: WholeClub, **REFUSALS})
def found_club(request: PlayerRequest, body: ClubPlan) -> Status[Json]:
    return Status(201, _whole(request, running.create(request.auth, **body.model_dump())))


@router.get("/clubs/{id}", response=WHOLE, auth=ANYONE)
def get_club(request: HttpRequest, id: str, code: str = "") -> Json:
    return _whole(request, find(id, viewer_id(request), code))


@router.put("/clubs/{id}", response=WHOLE)
def edit_club(request: PlayerRequest, id: str, body: ClubPlan) -> Json:
    """Changes the club's name, description and way in. Only its admins may."""
    running.edit(club := find(id, request.auth.pk), request.auth, **body.model_dump())
    return _whole(request, club)


@router.delete("/clubs/{id}", response=DONE)
def close_club(request: PlayerRequest, id: str) -> Status[None]:
    """Closes the club. Only its owner may."""
    running.close(find(id, request.auth.pk), request.auth)
    return Status(204, None)


@router.post("/clubs/{id}/link", response=WHOLE)
def renew_club_link(request: PlayerRequest, id: str) -> Json:
    """Gives the club a new link, and the old one stops working. Only its admins may."""
    running.renew_link(club := find(id, request.auth.pk), request.auth)
    return _whole(request, club)


@router.post("/clubs/{id}/join", response=WHOLE)
def join_club(request: PlayerRequest, id: str, body: ClubCode | None = None) -> Json:
    """Joins, or asks to."""
    code = body.code if body else ""
    members.join(club := find(id, request.auth.pk, code), request.auth, code)
    return _whole(request, club)


@router.post("/clubs/{id}/leave", response=DONE)
def leave_club(request: PlayerRequest, id: str) -> Status[None]:
    members.leave(find(id, request.auth.pk), request.auth)
    return Status(204, None)


@router.get("/clubs/{id}/members", response={200: ClubMembers, **REFUSALS})
def list_members(request: PlayerRequest, id: str, page: Page = 1) -> Json:
    """Admins also get those who ask to join, and the banned."""
    club = as_member(id, request.auth.pk)
    rows, following = page_of(members.seen_by(club, request.auth), page)
    online = Presence.objects.shown().filter(user__in=club.people).values_list("user", flat=True)
    return {
        "members": [
            {"name": each.user.username, "role": each.role, "online": each.user_id in online}
            for each in rows
        ],
        "next": following,
    }


@router.put("/clubs/{id}/members/{name}", response=DONE)
def set_role(request: PlayerRequest, id: str, name: str, body: NewRole) -> Status[None]:
    """Admins admit and ban. Only the owner makes or unmakes an admin, or hands the club over."""
    members.set_role(find(id, request.auth.pk), request.auth, player_named(name), body.role)
    return Status(204, None)


@router.delete("/clubs/{id}/members/{name}", response=DONE)
def remove_member(request: PlayerRequest, id: str, name: str) -> Status[None]:
    """Removes a member, turns a request down or lifts a ban. Only the club's admins may."""
    members.remove(find(id, request.auth.pk), request.auth, player_named(name))
    return Status(204, None)


@router.get("/clubs/{id}/announcements", response={200: Announcements, **REFUSALS})
def list_announcements(request: PlayerRequest, id: str, page: Page = 1) -> Json:
    said = as_member(id, request.auth.pk).announcements.for_reader(request.auth.pk)
    rows, following = page_of(said, page)
    return {"announcements": [announced(each) for each in rows], "next": following}


@router.post("/clubs/{id}/announcements", response=DONE)
def announce_to_members(request: PlayerRequest, id: str, body: NewAnnouncement) -> Status[None]:
    """Posts an announcement. Only the club's admins may."""
    running.announce(find(id, request.auth.pk), request.auth, body.text)
    return Status(204, None)


@router.delete("/clubs/{id}/announcements/{int:number}", response=DONE)
def retract_announcement(request: PlayerRequest, id: str, number: int) -> Status[None]:
    """Deletes an announcement. Only the club's admins may."""
    running.retract(find(id, request.auth.pk), request.auth, number)
    return Status(204, None)


@router.get("/clubs/{id}/matches", response={200: Matches, **REFUSALS})
def list_club_matches(
    request: PlayerRequest, id: str, status: StatusName = "open", page: Page = 1
) -> Json:
    """Lists the club's matches. To open one, give `club` to `POST /matches`."""
    return listing(request, as_member(id, request.auth.pk).matches.all(), status, page)


@router.get("/clubs/{id}/ladders/{game}", response={200: ClubLadder, **REFUSALS})
def get_club_ladder(request: PlayerRequest, id: str, game: str, page: Page = 1) -> Json:
    """Gives the all-time ladder, cut down to the members."""
    standings = members.on_ladder(as_member(id, request.auth.pk), game_named(game).name, ALL_TIME)
    rows, following = page_of(standings, page)
    return {
        "standings": [
            {"rank": rank, "name": each.user.username, "rating": each.score}
            | {"matches": each.matches, "provisional": each.provisional}
            for rank, each in enumerate(rows, 1 + (page - 1) * PAGE_SIZE)
        ],
        "next": following,
    }


@router.get("/clubs/{id}/rule-sets", response={200: SavedSets, **REFUSALS})
def list_club_rule_sets(request: PlayerRequest, id: str) -> Json:
    saved = as_member(id, request.auth.pk).rule_sets.all()
    return {"rule_sets": [described(each) for each in saved]}


@router.post("/clubs/{id}/rule-sets", response={200: SavedSet, **REFUSALS})
def save_club_rule_set(request: PlayerRequest, id: str, body: NewRuleSet) -> Json:
    """Saves a set of house rules for the club. Only its admins may."""
    require_admin(club := find(id, request.auth.pk), request.auth)
    return described(rule_sets.save(club, game_named(body.game), body.name, body.options))


@router.delete("/clubs/{id}/rule-sets/{int:rule_set_id}", response=DONE)
def delete_club_rule_set(request: PlayerRequest, id: str, rule_set_id: int) -> Status[None]:
    """Deletes one of the club's sets of house rules. Only its admins may."""
    require_admin(club := find(id, request.auth.pk), request.auth)
    rule_sets.delete(club, rule_set_id)
    return Status(204, None)


@router.post("/clubs/{id}/report", response=DONE)
def report_club(request: PlayerRequest, id: str, body: TextReport) -> Status[None]:
    reports.report_text(request.auth, find(id, request.auth.pk), body.reason, body.announcement)
    return Status(204, None)


def _summary(club: Club) -> Json:
    return {name: getattr(club, name) for name in ClubSummary.model_fields}


def _whole(request: HttpRequest, club: Club) -> Json:
    role = club.role_of(viewer_id(request))
    link = request.build_absolute_uri(club.link) if role in ADMINS else None
    return _summary(club) | {"members": club.people.count(), "role": role, "link": link}
