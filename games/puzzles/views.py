from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.guests import welcome_anywhere
from accounts.sessions import signed_in
from games.coach.sentences import ADVICE
from games.house_rules.wording import rules_page
from games.puzzles import stock, tries
from games.puzzles.api import shown
from games.sharing import previews
from games.site.shortcuts import or_404


@require_safe
@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    user, theme = signed_in(request), _theme(request)
    if puzzle := tries.next_for(user, theme):
        return redirect(
            reverse("puzzle", args=[puzzle.pk], query={"theme": theme} if theme else {})
        )
    if theme:
        messages.info(request, gettext("You have tried every puzzle of that theme."))
        return redirect("puzzles")
    messages.success(
        request,
        gettext("You have tried every puzzle. Wins that you miss will come back as new ones."),
    )
    return redirect("home")


@require_safe
@never_cache
@ensure_csrf_cookie
def puzzle_page(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    with or_404():
        puzzle = tries.find(puzzle_id, user := signed_in(request))
    in_stock = set(stock.public().values_list("theme", flat=True).distinct())
    context = {
        "puzzle": puzzle,
        "setup": shown(puzzle, user),
        "preview": previews.of_question(
            puzzle.rules,
            gettext("Can you go out first?"),
            gettext("A President puzzle: find the way to go out first."),
            tries.table_of(puzzle, []).shown()["view"],
        ),
        "theme": _theme(request),
        "themes": {theme: name for theme, (name, _) in ADVICE.items() if theme in in_stock},
        "rules_address": rules_page(puzzle.rules, puzzle.seats, puzzle.options),
        "takes_guests": welcome_anywhere(),
    }
    return render(request, "puzzles/puzzle.html", context)


def _theme(request: HttpRequest) -> str:
    return theme if (theme := request.GET.get("theme", "")) in ADVICE else ""
