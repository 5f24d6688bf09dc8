"""Inviting a player by name. To accept is to join the table."""

from functools import partial
from typing import Any

from ninja import Router, Status
from pydantic import BaseModel

from games.lobby import invitations, models
from games.matches import store
from games.matches.commands import perform
from games.matches.models import iso
from games.players.directory import player_named
from games.rules.events import Json
from games.site import limits
from games.site.api import DONE, REFUSALS, AnyPage, Body, PlayerRequest, page_of

router = Router(tags=["invitations"])


class NewInvitation(Body):
    name: str


class Invitation(BaseModel):
    match: str
    game: str
    sender: str
    guest: str
    declined: bool
    expires: str


class Invitations(BaseModel):
    invitations: list[Invitation]


class InvitationPage(Invitations):
    next: int | None


INVITATIONS: dict[Any, Any] = {200: Invitations, **REFUSALS}


@router.get("/matches/{id}/invitations", response=INVITATIONS)
def list_invitations(request: PlayerRequest, id: str) -> Json:
    """Lists who has been asked and has not come. Only the players at an open table may."""
    return _listing(invitations.to_table(store.read(id), request.auth))


@router.post("/matches/{id}/invitations", response=INVITATIONS)
def invite(request: PlayerRequest, id: str, body: NewInvitation) -> Json:
    """Invites a player to an open table at which the caller sits.

    An invitation holds no seat, and ends with the table.
    """
    limits.spend("invitation", request.auth)
    guest = player_named(body.name, active=True)
    table = perform(id, partial(invitations.invite_by_name, sender=request.auth, guest=guest))
    return _listing(invitations.to_table(table, request.auth))


@router.delete("/matches/{id}/invitations/{name}", response=INVITATIONS)
def withdraw(request: PlayerRequest, id: str, name: str) -> Json:
    """Takes back an invitation that has not been answered."""
    table = store.read(id)
    invitations.withdraw(table, request.auth, player_named(name))
    return _listing(invitations.to_table(table, request.auth))


@router.get("/me/invitations", response={200: InvitationPage, **REFUSALS})
def list_my_invitations(request: PlayerRequest, page: AnyPage = None) -> Json:
    """Gives those that wait for the caller's answer. Join the table to accept one."""
    found, following = page_of(invitations.awaiting(request.auth), page)
    return _listing(found) | {"next": following}


@router.post("/matches/{id}/decline", response=DONE)
def decline(request: PlayerRequest, id: str) -> Status[None]:
    """Turns down the caller's invitation. They cannot be invited to this table again."""
    invitations.decline(request.auth, id)
    return Status(204, None)


def _listing(found: list[models.Invitation]) -> Json:
    return {
        "invitations": [
            {
                "match": each.match_id,
                "game": each.match.game,
                "sender": each.sender.username,
                "guest": each.guest.username,
                "declined": each.declined,
                "expires": iso(each.match.due_at),
            }
            for each in found
        ]
    }
