from django.urls import path

from games.lobby.views import home, queue, tables

urlpatterns = [
    path("", home.home, name="home"),
    path("lobby/", home.lobby, name="lobby"),
    path("matches/mine/", home.my_matches, name="my_matches"),
    path("matches/next/", home.next_match, name="next_match"),
    path("new/", tables.new_table, name="new_table"),
    path("play/<slug:game>/", tables.play_bots, name="play_bots"),
    path("invitations/<match_id>/accept/", tables.accept, name="accept_invitation"),
    path("invitations/<match_id>/decline/", tables.decline, name="decline_invitation"),
    path("ranked/", queue.ranked, name="ranked"),
]
