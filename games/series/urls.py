from django.urls import path

from games.series import views

urlpatterns = [
    path("m/<slug:match_id>/series/", views.series_of_match, name="series_of_match"),
    path("s/<slug:series_id>/", views.current_match, name="current_match"),
    path("s/<slug:series_id>/standings/", views.series_page, name="series"),
    path("s/<slug:series_id>/next/", views.next_table, name="next_table"),
    path("s/<slug:series_id>/change/", views.change, name="change_series"),
    path("s/<slug:series_id>/report/", views.report, name="report_series"),
]
