"""The coach's parts of other pages: progress on a profile, and strategy in the rules."""

from typing import Any

from django import template
from django.utils.translation import gettext

from accounts.models import User
from games.bots import LEVELS
from games.coach.progress import Progress
from games.coach.sentences import ADVICE, theme_name
from games.puzzles import tries

THEMES_SHOWN = 4

register = template.Library()
register.filter(theme_name)


@register.inclusion_tag("coach/progress.html")
def own_progress(player: User) -> dict[str, Any]:
    progress = Progress(player)
    loss, margin, losses = progress.loss_a_decision, progress.loss_margin, progress.over_time
    highest = max([0.05, *losses])
    # As text, so that no locale gives the coordinates commas.
    points = (
        f"{100 * index / (len(losses) - 1):.1f},{100 - 100 * each / highest:.1f}"
        for index, each in enumerate(losses)
    )
    return {
        "progress": progress,
        "likely": margin is not None and (max(loss - margin, 0), loss + margin),
        "chart": len(losses) > 1
        and {"points": " ".join(points), "top": highest, "first": losses[0], "last": losses[-1]},
        "themes": [each for each in progress.themes if each.theme in ADVICE][:THEMES_SHOWN],
        "records": [
            (gettext(LEVELS[each.level]), each, [round(100 * bound) for bound in each.share])
            for each in progress.records
        ],
        "puzzles": tries.skill_if_rated(player),
    }


@register.simple_tag
def strategy() -> dict[str, Any]:
    return ADVICE
