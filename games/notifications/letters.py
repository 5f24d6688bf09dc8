"""Notices as a message. It names no card that was not played in the open."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext, ngettext

from accounts import identity
from accounts.models import User
from games.matches.models import Match, Seat
from games.notifications import recap, unsubscribing, wording
from games.notifications.models import Kind
from games.notifications.timing import Item, zone_of

NAMES_IN_A_SUBJECT = 3
_NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Section:
    """What a letter says about one table, or about one other thing."""

    match: Match | None
    headline: str
    lines: list[str]
    players: list[Seat]  # by place once the match is finished
    action: str
    link: str
    kind: str
    turn_of: Seat | None  # the reader's, if it waits for them

    @property
    def deadline(self) -> datetime | None:
        return self.turn_of.deadline if self.turn_of else None

    @cached_property
    def played(self) -> list[str]:
        return recap.since_last_move(self.turn_of) if self.turn_of else []


def compose(reader: User, address: str, items: Sequence[Item]) -> EmailMultiAlternatives:
    by_subject = defaultdict(list)
    for item in sorted(items, key=lambda item: Kind.values.index(item.notice.kind)):
        by_subject[item.notice.match_id or item.notice.pk].append(item)
    unsubscribe = link_to(unsubscribing.path_for(reader))
    language = reader.language or settings.LANGUAGE_CODE
    with translation.override(language), timezone.override(zone_of(reader)):
        sections = [section_of(told) for told in by_subject.values()]
        sections.sort(key=lambda section: section.deadline or _NEVER)
        context = {
            "language": language,
            "site_name": identity.name(),
            "reader": reader,
            "subject": (subject := _subject(reader, sections)),
            "sections": sections,
            "preferences": link_to(reverse("correspondence_settings")),
            "unsubscribe": unsubscribe,
        }
        text, html = (
            render_to_string(f"notifications/letter.{kind}", context) for kind in ("txt", "html")
        )
    headers = {
        "Message-ID": _message_id(items),
        "Auto-Submitted": "auto-generated",
        "Content-Language": language,
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    letter = EmailMultiAlternatives(subject, text, identity.sender(), [address], headers=headers)
    letter.attach_alternative(html, "text/html")
    return letter


def section_of(items: Sequence[Item]) -> Section:
    # A reminder says all that the notice of its turn would.
    if any(item.notice.kind == Kind.REMINDER for item in items):
        items = [item for item in items if item.notice.kind != Kind.TURN]
    main = items[-1]
    match = main.notice.match
    seats = match.seats.select_related("user") if match else Seat.objects.none()
    by_place = () if match and match.void else ("place",)
    return Section(
        match=match,
        kind=main.notice.kind,
        headline=wording.headline(main.notice),
        lines=list(dict.fromkeys(line for item in items for line in wording.lines(item))),
        players=list(seats.order_by(*by_place, "number", "joined")),
        action=wording.action(main),
        link=link_to(main.notice.get_absolute_url()),
        turn_of=main.seat if main.notice.is_about_a_turn else None,
    )


def _subject(reader: User, sections: Sequence[Section]) -> str:
    if len(sections) == 1:
        # A header is one line, whatever a name holds.
        return " ".join(with_opponents(reader, sections[0]).split())
    if turns := sum(section.deadline is not None for section in sections):
        waiting = ngettext("%(count)d match waits for you", "%(count)d matches wait for you", turns)
        return waiting % {"count": turns}
    if all(section.kind == Kind.INVITED for section in sections):
        count = len(sections)
        asked = ngettext("You have %(count)d invitation", "You have %(count)d invitations", count)
        return asked % {"count": count}
    return gettext("News from your tables")


def with_opponents(reader: User, section: Section) -> str:
    """Mail programs fold letters of one subject into one thread, whichever table each is from."""
    names = [seat.local_name for seat in section.players if seat.user != reader]
    if len(names) == len(section.players):  # no table of theirs
        return section.headline
    more = "…" if len(names) > NAMES_IN_A_SUBJECT else ""
    return f"{section.headline} · {', '.join(names[:NAMES_IN_A_SUBJECT])}{more}"


def _message_id(items: Sequence[Item]) -> str:
    """The same for the same notices, so that mail programs fold a letter that was sent twice."""
    told = sorted((item.notice.pk, item.notice.match_id) for item in items)
    host = urlsplit(link_to("")).hostname
    return f"<{salted_hmac('letter', repr(told)).hexdigest()}@{host}>"


def link_to(path: str) -> str:
    return f"{settings.SITE_URL or settings.LOCAL_URL}{path}"
