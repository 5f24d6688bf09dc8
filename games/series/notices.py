"""The notices about seats that change hands, and about a group's chat."""

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy

from games.matches.models import Match
from games.notifications.kinds import Definition, Topic, filled_in
from games.notifications.models import Kind, Notice
from games.notifications.truth import seated, table_opens
from games.series.models import Claim, Hook


def _is_asked() -> Q:
    asked = Claim.objects.filter(seat__match=OuterRef("match"), status=Claim.Status.ASKED)
    later = Match.objects.exclude(started_at=None).filter(
        series=OuterRef("match__series"), series_order__gt=OuterRef("match__series_order")
    )
    return seated() & Q(Exists(asked.filter(claimant=OuterRef("sender")))) & ~Q(Exists(later))


def _handed_over(notice: Notice) -> str:
    if notice.sender == notice.user:
        return filled_in(gettext_lazy("You have the seat that you asked for in %(game)s"), notice)
    if notice.match and notice.match.seats.filter(user=notice.user).exists():
        return filled_in(gettext_lazy("%(name)s has taken over a seat in %(game)s"), notice)
    return filled_in(gettext_lazy("%(name)s has taken over your seat in %(game)s"), notice)


def _hook_news(notice: Notice) -> str:
    if notice.sender:
        return filled_in(
            gettext_lazy("%(name)s has connected your series to a group's chat"), notice
        )
    return gettext("Your group's chat has refused a post: connect it again")


DEFINITIONS = [
    Definition(
        Kind.CLAIM,
        gettext_lazy("%(name)s asks for a seat in your match of %(game)s"),
        holds=_is_asked,
        lines=lambda item: [gettext("Agree only if you know who it is: they will see its cards.")],
        topic=Topic.INVITATION,
        is_call=True,
        from_guests=True,
        is_rationed=True,
    ),
    Definition(
        Kind.HANDOVER,
        _handed_over,
        holds=lambda: seated("sender") & table_opens(),
        topic=Topic.READY,
        from_guests=True,
        is_rationed=True,
    ),
    Definition(
        Kind.HOOK,
        _hook_news,
        holds=lambda: Q(Exists(Hook.objects.filter(series=OuterRef("match__series")))),
        url=lambda notice: reverse("series_of_match", args=[notice.match_id]),
    ),
]
