from collections.abc import Callable

from django.urls import URLPattern, path

from games.web.clubs import acts, views
from games.web.places import button


def _button(address: str, act: Callable[..., object], then: str = "club") -> URLPattern:
    view = button(views.found, act, then=then)
    return path(f"<slug:place_id>/{address}/", view, name=f"club_{act.__name__}")


urlpatterns = [
    path("", views.index, name="clubs"),
    path("new/", acts.describe, name="new_club"),
    path("<slug:club_id>/", views.show, name="club"),
    path("<slug:club_id>/members/", views.member_list, name="club_members"),
    path("<slug:club_id>/ladders/", views.ladder, name="club_ladder"),
    path("<slug:club_id>/daily/", views.daily, name="club_daily"),
    path("<slug:club_id>/rules/", acts.rules, name="club_rules"),
    path("<slug:club_id>/settings/", acts.describe, name="club_settings"),
    path("<slug:club_id>/report/", acts.report, name="report_club"),
    _button("join", acts.join),
    _button("leave", acts.leave),
    _button("close", acts.close),
    _button("link", acts.renew_link, "club_settings"),
    _button("role", acts.set_role, "club_members"),
    _button("announce", acts.announce),
    _button("announcements/<int:number>/delete", acts.retract),
    _button("rules/<int:number>/delete", acts.delete_rules, "club_rules"),
]
