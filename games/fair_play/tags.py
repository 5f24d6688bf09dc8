from typing import Any

from django import template

from accounts.models import User
from games.fair_play.models import Finding
from games.fair_play.signs import Sign
from games.fair_play.words import sentence_of

FINDINGS_SHOWN = 20

register = template.Library()
register.filter("sentence", sentence_of)


@register.simple_tag
def open_findings_for(member: User) -> int:
    """A shared browser alone calls for nobody's attention."""
    return Finding.objects.open().shown_to(member).exclude(sign=Sign.SAME_DEVICE).count()


@register.inclusion_tag("fair_play/about.html")
def findings_about(player: User, member: User) -> dict[str, Any]:
    found = Finding.objects.about(player).shown_to(member).select_related("helper", "gainer")
    return {"findings": found.order_by("-strength")[:FINDINGS_SHOWN]}
