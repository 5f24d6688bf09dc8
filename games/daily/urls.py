from django.urls import path, re_path

from games.daily import views

_DAY = r"^daily/(?P<on>[0-9]{4}-[0-9]{2}-[0-9]{2})/"

urlpatterns = [
    path("daily/", views.day, name="daily"),
    path("daily/ladder/", views.ladder, name="daily_ladder"),
    re_path(r"^daily/ladder/(?P<month>[0-9]{4}-[0-9]{2})/$", views.ladder, name="daily_month"),
    re_path(rf"{_DAY}$", views.day, name="daily_day"),
    re_path(rf"{_DAY}(?P<number>[1-9])/$", views.board, name="daily_board"),
    re_path(rf"{_DAY}(?P<number>[1-9])/play/$", views.play, name="daily_play"),
    path("clubs/<slug:club_id>/daily/", views.club_standings, name="club_daily"),
]
