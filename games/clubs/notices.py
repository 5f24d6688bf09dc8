"""The notices of a club: the words of each piece of news, and when it is still true."""

from collections.abc import Callable

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrPromise

from games.clubs.models import ADMINS, MEMBERS, Role
from games.notifications.kinds import filled_in
from games.notifications.models import TO_OUTSIDERS, Kind, News, Notice
from games.notifications.news import definition
from games.notifications.truth import in_club

_NEWS: dict[str, StrPromise] = {
    News.ASKING: gettext_lazy("%(name)s asks to join."),
    News.LET_IN: gettext_lazy("You were admitted."),
    News.REFUSED: gettext_lazy("Your request to join was not granted."),
    News.PUT_OUT: gettext_lazy("You were removed."),
    News.OWNER: gettext_lazy("You are now the owner."),
    News.ADMIN: gettext_lazy("You are now an admin."),
    News.MEMBER: gettext_lazy("You are now an ordinary member."),
    News.CLOSED: gettext_lazy("The club was closed."),
}
# News that is not here tells of the past, and stays true.
_CONDITIONS: dict[str, Callable[[], Q]] = {
    News.ASKING: lambda: in_club("club", (Role.ASKING,), "sender") & in_club("club", ADMINS),
    News.REFUSED: lambda: ~in_club("club", (*MEMBERS, Role.ASKING)),
    News.PUT_OUT: lambda: ~in_club("club"),
    News.OWNER: lambda: in_club("club", (Role.OWNER,)),
    News.ADMIN: lambda: in_club("club", (Role.ADMIN,)),
    News.MEMBER: lambda: in_club("club", (Role.MEMBER,)),
}


def _holds(news: str) -> Q:
    reaches = Q() if news in TO_OUTSIDERS else in_club("club")
    return reaches & _CONDITIONS.get(news, Q)()


def _words(notice: Notice) -> str:
    return filled_in(_NEWS[notice.news], notice)


def _url(notice: Notice) -> str:
    if notice.news in TO_OUTSIDERS:
        return reverse("home")
    return reverse("club_members" if notice.news == News.ASKING else "club", args=[notice.club_id])


DEFINITIONS = [definition(Kind.CLUB, _words, _holds, _url)]
