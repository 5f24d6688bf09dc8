from django.urls import include, path

urlpatterns = [
    path("", include("games.web.lobby.urls")),
    path("", include("games.web.table.urls")),
    path("", include("games.web.records.urls")),
    path("", include("games.web.ranked.urls")),
    path("", include("games.web.daily.urls")),
    path("", include("games.web.social.urls")),
    path("", include("games.web.operations")),
]
