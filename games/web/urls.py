from django.urls import include, path

urlpatterns = [
    path("", include("games.web.lobby.urls")),
    path("", include("games.web.table.urls")),
    path("", include("games.web.records.urls")),
    path("", include("games.web.ranked.urls")),
    path("", include("games.web.daily.urls")),
    path("", include("games.web.social.urls")),
    path("tournaments/", include("games.web.tournaments.urls")),
    path("clubs/", include("games.web.clubs.urls")),
    path("", include("games.web.about")),
    path("", include("games.web.operations")),
]
