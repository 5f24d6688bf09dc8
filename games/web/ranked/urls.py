from django.urls import path, re_path

from games.web.ranked.ladders import ladder
from games.web.ranked.profile import profile
from games.web.ranked.queue import ranked

urlpatterns = [
    path("ranked/", ranked, name="ranked"),
    path("ladders/<slug:game>/", ladder, name="ladder"),
    re_path(r"^ladders/(?P<game>\w+)/(?P<season>[0-9]{4}-Q[1-4])/$", ladder, name="season"),
    path("players/<str:name>/", profile, name="player"),
]
