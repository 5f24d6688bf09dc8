"""Reading finished rated matches, and keeping the staff's findings true to them."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts.models import User
from games.fair_play import signs
from games.fair_play.conduct import conduct_in
from games.fair_play.models import Browser, Conduct, Finding
from games.fair_play.signs import Evidence, Played, Sign
from games.ladders.models import Result
from games.matches import log
from games.matches.models import Match, Seat
from games.rules import GAMES
from games.rules.errors import RefusalError
from games.rules.events import Json

LOOK_BACK = timedelta(days=180)  # on a site whose archive has never been read
MATCHES_PER_STEP = 5

logger = logging.getLogger(__name__)


def read_matches() -> bool:
    """Notes the conduct in a few matches, in the order of their rating. True if there were any."""
    read = []
    for game in GAMES:
        last = Conduct.objects.filter(game=game).aggregate(last=Max("number", default=0))["last"]
        unread = Result.objects.filter(game=game, number__gt=last).order_by("number")
        recent = unread.filter(match__ended_at__gt=timezone.now() - LOOK_BACK)
        read += [
            Conduct(match=each.match, game=game, number=each.number, seats=conduct_of(each.match))
            for each in recent.select_related("match")[:MATCHES_PER_STEP]
        ]
    return bool(read and Conduct.objects.bulk_create(read, ignore_conflicts=True))


def conduct_of(match: Match) -> list[Json]:
    """A broken log, which `verify` names, shows nothing, so that it holds up no other match."""
    start = match.rules.start(match.size, match.house_rules)
    try:
        return conduct_in(match.rules, start, log.events_of(match))
    except (RefusalError, LookupError, TypeError) as error:
        logger.warning("The log of match %s cannot be read: %r", match.pk, error)
        return conduct_in(match.rules, start, [])


def weigh_players() -> bool:
    """Renews the findings about the people of a few matches. True if there were any."""
    waiting = Conduct.objects.filter(weighed=False).order_by("number")
    voids = dict(waiting.values_list("pk", "match__result__voided_at")[:MATCHES_PER_STEP])
    for user in User.objects.filter(seats__match__in=voids).distinct():
        _renew(user)
    for match_id, voided_at in voids.items():  # one that was voided meanwhile waits on
        waiting.filter(pk=match_id, match__result__voided_at=voided_at).update(weighed=True)
    return bool(voids)


def weigh_again(match: Match) -> None:
    """Follows a match's ending, which is passed on a second time if it is voided."""
    if match.void:
        Conduct.objects.filter(match=match).update(weighed=False)


def _renew(helper: User) -> None:
    matches, ended = _latest_matches(helper)
    handled = Finding.objects.filter(helper=helper).exclude(handled_at=None)
    judged_until = {
        (sign, game, gainer): at
        for sign, game, gainer, at in handled.values_list("sign", "game", "gainer").annotate(
            Max("handled_at")
        )
    }
    found: list[tuple[str, Evidence]] = []
    for game, of_game in matches.items():
        for each in signs.all_evidence_in(of_game):
            # What the staff have judged is no evidence a second time.
            if until := judged_until.get((each.sign, game, each.gainer)):
                since = [match for match in of_game if ended[match.match] > until]
                if again := signs.evidence_in(since, each.sign, each.gainer):
                    found.append((game, again))
            else:
                found.append((game, each))
    every_match = [each for of_game in matches.values() for each in of_game]
    found += (("", each) for each in _shared_browsers(helper, every_match))
    _store(helper, found)


def _latest_matches(user: User) -> tuple[dict[str, list[Played]], dict[str, datetime]]:
    """Gives them by game, the latest first, and when each ended."""
    own = user.seats.filter(match__conduct__isnull=False, match__result__voided_at=None)
    rows: QuerySet[Seat, Any] = own.order_by("-match__ended_at").values_list(
        "match", "number", "match__game", "match__ended_at", "match__conduct__seats"
    )[: signs.MATCHES_WEIGHED]
    seats = defaultdict(list)
    in_order = Seat.objects.filter(match__in=[row[0] for row in rows]).order_by("number")
    for match_id, user_id, place in in_order.values_list("match", "user", "place"):
        seats[match_id].append((user_id, place))
    matches = defaultdict(list)
    for match_id, number, game, _, conduct in rows:
        users, places = zip(*seats[match_id], strict=True)
        matches[game].append(Played(match_id, number, users, places, conduct[number]))
    return matches, {row[0]: row[3] for row in rows}


def _shared_browsers(user: User, matches: Sequence[Played]) -> Iterator[Evidence]:
    """Names each pair once, with the one who has more often finished below as the helper."""
    sharing = Browser.objects.filter(digest__in=user.browsers.values("digest"))
    judged = Finding.objects.about(user).filter(sign=Sign.SAME_DEVICE).exclude(handled_at=None)
    settled = {each for pair in judged.values_list("helper", "gainer") for each in pair}
    others = set(sharing.values_list("user", flat=True)) - settled
    for other in others & signs.opponents_in(matches).keys():
        shared = [each for each in matches if other in each.users]
        gaps = [each.places[each.seat] - each.places[each.users.index(other)] for each in shared]
        below, above = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)
        if (below, user.pk) > (above, other):
            moves = [{"match": each.match, "seat": each.seat, "seqs": []} for each in shared]
            figures = {"shared": len(shared), "times": below}
            yield Evidence(Sign.SAME_DEVICE, other, 0, figures, moves[: signs.SHARED_WEIGHED])


def _store(helper: User, found: Sequence[tuple[str, Evidence]]) -> None:
    """Replaces the open findings against a helper. One that no longer holds is dropped."""
    own, kept = Finding.objects.open().filter(helper=helper), []
    if not (found or own.exists()):
        return
    with transaction.atomic():
        for game, each in found:
            values = {"strength": each.strength, "figures": each.figures, "moves": each.moves}
            finding, _ = own.update_or_create(
                helper=helper,
                gainer_id=each.gainer,
                sign=each.sign,
                game=game,
                defaults=values | {"updated_at": timezone.now()},
            )
            kept.append(finding.pk)
        own.exclude(pk__in=kept).delete()
