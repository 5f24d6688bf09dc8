from functools import partial

from django.urls import path

from accounts.guests import not_for_guests
from games.lobby.views import home, play, tables

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", play.play, name="play"),
    path("matches/mine/", home.my_matches, name="my_matches"),
    path("matches/next/", home.next_match, name="next_match"),
    path("play/<slug:game>/", tables.play_bots, name="play_bots"),
    path("invitations/<match_id>/accept/", tables.accept, name="accept_invitation"),
    path("invitations/<match_id>/decline/", tables.decline, name="decline_invitation"),
    path("new/", play.lead_to_play, {"part": "new"}),
    path("lobby/", play.lead_to_play, {"part": "tables"}),
    path("watch/", play.lead_to_play, {"part": "watch"}),
    path("ranked/", not_for_guests()(partial(play.lead_to_play, part="ranked")), name="ranked"),
]
