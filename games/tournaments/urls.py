from collections.abc import Callable

from django.urls import URLPattern, include, path

from accounts.models import User
from games.tournaments import entering, organising
from games.tournaments.models import Tournament
from games.tournaments.views import actions, pages
from games.tournaments.views.buttons import button


def _button(name: str, act: Callable[..., object], then: str = "manage_tournament") -> URLPattern:
    view = button(pages.tournament_or_404, act, then=then)
    return path(f"<slug:place_id>/{name}/", view, name=f"tournament_{name}")


def _plain_button(name: str, act: Callable[[Tournament, User], None]) -> URLPattern:
    return _button(name, lambda request, tournament: act(tournament, request.user), "tournament")


_pages = [
    path("", pages.index, name="tournaments"),
    path("new/", actions.plan, name="new_tournament"),
    path("<slug:tournament_id>/", pages.show, name="tournament"),
    path("<slug:tournament_id>/projector/", pages.projector, name="projector"),
    path("<slug:tournament_id>/qr.svg", pages.code_to_join, name="tournament_code"),
    path("<slug:tournament_id>/calendar.ics", pages.calendar, name="tournament_calendar"),
    path("<slug:tournament_id>/standings.csv", pages.standings_file, name="tournament_csv"),
    path("<slug:tournament_id>/edit/", actions.plan, name="edit_tournament"),
    path("<slug:tournament_id>/manage/", actions.manage, name="manage_tournament"),
    path("<slug:tournament_id>/report/", actions.report, name="report_tournament"),
    path("<slug:tournament_id>/guest/", actions.join_as_guest, name="tournament_guest"),
    _plain_button("join", entering.join),
    _plain_button("ask", entering.ask),
    _plain_button("withdraw", entering.withdraw),
    _plain_button("check-in", organising.open_check_in),
    _plain_button("start", organising.start),
    _plain_button("cancel", organising.cancel),
    _button("admit", actions.admit),
    _button("remove", actions.remove),
    _button("announce", actions.announce),
    _button("end-table", actions.end_table),
    _button("repeat", actions.repeat),
]
urlpatterns = [path("tournaments/", include(_pages))]
