from collections.abc import Callable

from django.urls import URLPattern, include, path

from games.clubs.views import actions, pages
from games.tournaments.views.buttons import button


def _button(address: str, act: Callable[..., object], then: str = "club") -> URLPattern:
    view = button(pages.club_or_404, act, then=then)
    return path(f"<slug:place_id>/{address}/", view, name=f"club_{act.__name__}")


_pages = [
    path("", pages.index, name="clubs"),
    path("new/", actions.describe, name="new_club"),
    path("<slug:club_id>/", pages.show, name="club"),
    path("<slug:club_id>/members/", pages.member_list, name="club_members"),
    path("<slug:club_id>/ladders/", pages.ladder, name="club_ladder"),
    path("<slug:club_id>/rules/", actions.rules, name="club_rules"),
    path("<slug:club_id>/settings/", actions.describe, name="club_settings"),
    path("<slug:club_id>/report/", actions.report, name="report_club"),
    _button("join", actions.join),
    _button("leave", actions.leave),
    _button("close", actions.close),
    _button("link", actions.renew_link, "club_settings"),
    _button("role", actions.set_role, "club_members"),
    _button("announce", actions.announce),
    _button("announcements/<int:number>/delete", actions.retract),
    _button("rules/<int:number>/delete", actions.delete_rules, "club_rules"),
]
urlpatterns = [path("clubs/", include(_pages))]
