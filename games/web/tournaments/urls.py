from collections.abc import Callable

from django.urls import URLPattern, path

from accounts.models import User
from games.models.tournament import Tournament
from games.tournaments import entering, organising
from games.web.places import button
from games.web.tournaments import acts, views


def _button(name: str, act: Callable[..., object], then: str = "manage_tournament") -> URLPattern:
    view = button(views.found, act, then=then)
    return path(f"<slug:place_id>/{name}/", view, name=f"tournament_{name}")


def _plain_button(name: str, act: Callable[[Tournament, User], None]) -> URLPattern:
    return _button(name, lambda request, tournament: act(tournament, request.user), "tournament")


urlpatterns = [
    path("", views.index, name="tournaments"),
    path("new/", acts.plan, name="new_tournament"),
    path("<slug:tournament_id>/", views.show, name="tournament"),
    path("<slug:tournament_id>/projector/", views.projector, name="projector"),
    path("<slug:tournament_id>/qr.svg", views.code_to_join, name="tournament_code"),
    path("<slug:tournament_id>/calendar.ics", views.calendar, name="tournament_calendar"),
    path("<slug:tournament_id>/standings.csv", views.standings_file, name="tournament_csv"),
    path("<slug:tournament_id>/edit/", acts.plan, name="edit_tournament"),
    path("<slug:tournament_id>/manage/", acts.manage, name="manage_tournament"),
    path("<slug:tournament_id>/report/", acts.report, name="report_tournament"),
    path("<slug:tournament_id>/guest/", acts.join_as_guest, name="tournament_guest"),
    _plain_button("join", entering.join),
    _plain_button("ask", entering.ask),
    _plain_button("withdraw", entering.withdraw),
    _plain_button("check-in", organising.open_check_in),
    _plain_button("start", organising.start),
    _plain_button("cancel", organising.cancel),
    _button("admit", acts.admit),
    _button("remove", acts.remove),
    _button("announce", acts.announce),
    _button("end-table", acts.end_table),
    _button("repeat", acts.repeat),
]
