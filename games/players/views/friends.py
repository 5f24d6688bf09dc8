"""Other players: following, challenging, blocking and muting them."""

from uuid import NAMESPACE_URL, uuid5

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts.guests import members_only
from accounts.models import User
from accounts.sessions import SignedInRequest
from games.chat import muting
from games.lobby import invitations, tables
from games.lobby.forms import TableForm
from games.players import blocking, directory, friends
from games.players.directory import player_named
from games.rules import GAMES
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop
from games.site.shortcuts import action


@require_safe
@members_only
def show(request: SignedInRequest) -> HttpResponse:
    user, part = request.user, request.GET.get("q", "").strip()
    following = friends.followed_by(user)
    followed = {friend.user for friend in following}
    others = directory.search(user, part) if part else directory.recent_opponents(user)
    others = [each for each in others if part or each not in followed]
    # Those who were ticked before a search stay on the page, and stay ticked.
    ticked = request.GET.getlist("invite")[: invitations.MOST_PER_TABLE]
    listed = {each.username for each in (others if part else [*others, *followed])}
    elsewhere = User.objects.filter(username__in=set(ticked) - listed, is_active=True)
    plan = tables.last_plan(user, guests=1)
    context = {
        "part": part,
        "following": following,
        "followed": followed,
        "others": [*elsewhere, *others],
        "found_nobody": part and not others,
        "ticked": ticked,
        "plan": plan,
        "game": GAMES[plan.game],
    }
    return render(request, "players/friends.html", context)


@action(then="friends")
def follow(request: SignedInRequest) -> None:
    friends.follow(request.user, player_named(request.POST.get("name", ""), active=True))


@action(then="friends")
def unfollow(request: SignedInRequest) -> None:
    friends.unfollow(request.user, player_named(request.POST.get("name", "")))


@action(then="friends")
def challenge(request: SignedInRequest) -> HttpResponse:
    """Invites everyone who is ticked to a table like the last one, or to one yet to be chosen."""
    guests = players_named(request.POST.getlist("invite"))
    if not guests:
        raise MalformedError(gettext_noop("tick the players whom you want to challenge"))
    plan = tables.last_plan(request.user, len(guests))
    if "change" in request.POST:
        query = TableForm(GAMES[plan.game], request.user, None).query_for(plan)
        query["invite"] = [each.username for each in guests]
        return redirect(reverse("play", query=query))
    return redirect(tables.challenge(request.user, plan, guests, key_of(request, guests)).match)


def players_named(names: list[str]) -> list[User]:
    wanted = list(dict.fromkeys(names))[: invitations.MOST_PER_TABLE]
    return [player_named(name, active=True) for name in wanted]


def key_of(request: HttpRequest, guests: list[User]) -> str:
    """Gives the same for the same form sent twice, so that a double tap opens one table."""
    fields = sorted((k, v) for k, v in request.POST.lists() if k != "csrfmiddlewaretoken")
    return str(uuid5(NAMESPACE_URL, repr([fields, guests]))) if "key" in request.POST else ""


@login_required
def blocks(request: SignedInRequest) -> HttpResponse:
    context = {"blocked": blocking.blocked_by(request.user), "muted": muting.muted_by(request.user)}
    return render(request, "players/blocks.html", context)


@action(then="blocks")
def block(request: SignedInRequest) -> None:
    other = player_named(request.POST.get("name", ""))
    blocking.block(request.user, other)
    messages.success(request, gettext("You blocked %(name)s.") % {"name": other.username})


@action(then="blocks")
def unblock(request: SignedInRequest) -> None:
    other = player_named(request.POST.get("name", ""))
    blocking.unblock(request.user, other)
    messages.success(request, gettext("You unblocked %(name)s.") % {"name": other.username})


@action(then="blocks")
def unmute(request: SignedInRequest) -> None:
    other = player_named(request.POST.get("name", ""))
    muting.unmute(request.user, other)
    messages.success(request, gettext("You unmuted %(name)s.") % {"name": other.username})
