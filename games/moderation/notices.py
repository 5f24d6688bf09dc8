"""What a player is told when an opponent's matches have been voided."""

from django.urls import reverse
from django.utils.translation import gettext, ngettext

from games.notifications.kinds import Definition, Topic
from games.notifications.models import Kind, Notice
from games.rules import GAMES


def _voided(notice: Notice) -> str:
    matches, game = notice.details["matches"], gettext(GAMES[notice.details["game"]].title)
    words = ngettext(
        "The staff voided %(count)s rated match of yours in %(game)s, because of an opponent",
        "The staff voided %(count)s rated matches of yours in %(game)s, because of an opponent",
        matches,
    )
    return words % {"count": matches, "game": game}


def _refund(notice: Notice) -> str:
    points = notice.details["points"]
    if points > 0:
        return gettext("Rating that you got back: %(points)s") % {"points": f"+{points}"}
    if points < 0:
        return gettext("Rating that went with them: %(points)s") % {"points": f"−{-points}"}
    return gettext("Your rating is as it was")


DEFINITIONS = [
    Definition(
        Kind.REFUND,
        _voided,
        url=lambda notice: reverse("ladder", args=[notice.details["game"]]),
        lines=lambda item: [f"{_refund(item.notice)}."],
        summary=lambda notice: [_refund(notice)],
        topic=Topic.RESULT,
    )
]
