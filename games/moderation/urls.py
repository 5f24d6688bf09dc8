from django.urls import path

from games.moderation import views

urlpatterns = [
    path("players/<name>/report/", views.report_player, name="report_player"),
]
