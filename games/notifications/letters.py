"""Notices as a message. It names no card that was not played in the open."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from email.policy import Policy
from functools import cached_property
from itertools import takewhile
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.core.signing import BadSignature, Signer
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext, ngettext

from accounts import identity, keys
from accounts.models import User
from games.matches.models import Match, Seat, Status
from games.notifications import kinds
from games.notifications.models import Kind
from games.notifications.timing import Item, zone_of
from games.rules.events import Event
from games.site import cards

NAMES_IN_A_SUBJECT = 3
_NEVER = datetime.max.replace(tzinfo=UTC)

MOST_EVENTS = 12  # enough to reach the play to beat at the largest table

_SALT = "unsubscribe"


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
        return _since_last_move(self.turn_of) if self.turn_of else []


class UnsubscribeHeader(str):
    """It stays on one line. Django 6 would encode a long link, and no mail program reads that."""

    name = "List-Unsubscribe"

    def fold(self, *, policy: Policy) -> str:
        return f"{self.name}: {self}{policy.linesep}"


def compose(reader: User, address: str, items: Sequence[Item]) -> EmailMultiAlternatives:
    by_subject = defaultdict(list)
    for item in sorted(items, key=lambda item: Kind.values.index(item.notice.kind)):
        by_subject[item.notice.match_id or item.notice.pk].append(item)
    unsubscribe = link_to(unsubscribe_path(reader))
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
        "List-Unsubscribe": UnsubscribeHeader(f"<{unsubscribe}>"),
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
    lines = (line for item in items for line in kinds.of(item.notice.kind).lines(item))
    return Section(
        match=match,
        kind=main.notice.kind,
        headline=kinds.headline(main.notice),
        lines=list(dict.fromkeys(lines)),
        players=list(seats.order_by(*by_place, "number", "joined")),
        action=_action(main),
        link=link_to(kinds.url(main.notice)),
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
    """Gives the same notices one id, so that mail programs fold a letter that was sent twice."""
    told = sorted((item.notice.pk, item.notice.match_id) for item in items)
    host = urlsplit(link_to("")).hostname
    return f"<{salted_hmac('letter', repr(told), algorithm='sha1').hexdigest()}@{host}>"


def link_to(path: str) -> str:
    return f"{settings.SITE_URL or settings.LOCAL_URL}{path}"


def _since_last_move(reader: Seat) -> list[str]:
    """Tells what a spectator saw played since the reader's last move, oldest first."""
    match, game = reader.match, reader.match.rules

    def is_since(event: Event) -> bool:
        return not (event["type"] in game.moves and event["seat"] == reader.number)

    latest = match.events.order_by("-seq").values_list("data", flat=True)[:MOST_EVENTS]
    public = [each for each in takewhile(is_since, latest) if game.seen_by(each, None) == each]
    names = [seat.local_name for seat in match.seats.select_related("user").order_by("number")]
    return [f"{cards.in_words(game.narrate(event, names))}." for event in reversed(public)]


def unsubscribe_path(reader: User) -> str:
    """Gives the link that stops all mail about matches, with no signing in, and does no more."""
    return reverse("unsubscribe", args=[Signer(salt=_SALT, sep=".").sign(str(reader.pk))])


def reader_to_unsubscribe(token: str) -> User | None:
    signer = Signer(salt=_SALT, sep=".", fallback_keys=list(keys.known()))
    try:
        return User.objects.filter(pk=signer.unsign(token)).first()
    except BadSignature:
        return None


def _action(item: Item) -> str:
    match = item.notice.match
    if item.notice.is_about_a_turn:
        return gettext("Play your turn")
    if match is None:
        return gettext("Open the site")
    if match.status == Status.FINISHED:
        return gettext("See the result")
    return gettext("Go to the table")
