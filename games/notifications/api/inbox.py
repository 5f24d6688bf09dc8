"""The caller's notices."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from games.matches.models import iso
from games.notifications import inbox, kinds
from games.rules.events import Json
from games.site.api import REFUSALS, Body, Page, PlayerRequest, page_of

router = Router(tags=["inbox"])

LARGEST_ID = 2**63 - 1


class Reading(Body):
    up_to: int | None = Field(None, ge=0, le=LARGEST_ID, description="This item and all older")
    only: int | None = Field(None, ge=0, le=LARGEST_ID, description="This item alone")


class InboxItem(BaseModel):
    id: int
    kind: str = Field(examples=["invitation", "started", "turn", "vote", "ended", "staff"])
    at: str
    read: bool
    url: str
    text: str = Field(description="In the caller's language")
    match: str | None


class Inbox(BaseModel):
    items: list[InboxItem]
    unread: int
    next: int | None


INBOX: dict[Any, Any] = {200: Inbox, **REFUSALS}


@router.get("/me/inbox", response=INBOX)
def get_inbox(request: PlayerRequest, page: Page = 1) -> Json:
    """Lists the notices, newest first. One goes when it ceases to be true, or after 30 days."""
    notices, following = page_of(inbox.items_of(request.auth), page)
    items = [
        {
            "id": notice.pk,
            "kind": notice.kind,
            "at": iso(notice.created_at),
            "read": notice.read,
            "url": kinds.url(notice),
            "text": kinds.title(notice),
            "match": notice.match_id,
        }
        for notice in notices
    ]
    unread = inbox.unread_of([request.auth.pk]).count()
    return {"items": items, "unread": unread, "next": following}


@router.post("/me/inbox/read", response=INBOX)
def mark_read(request: PlayerRequest, body: Reading) -> Json:
    """Marks notices as read on every device. With neither field, it marks them all."""
    inbox.mark_read(request.auth.pk, up_to=body.up_to, only=body.only)
    return get_inbox(request)
