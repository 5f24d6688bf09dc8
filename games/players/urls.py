from django.urls import path

from games.players.views import friends, guests, my_data, profile

urlpatterns = [
    path("players/<str:name>/", profile.profile, name="player"),
    path("guest/", guests.enter, name="guest"),
    path("guest/friends/", guests.play_friends, name="play_friends"),
    path("guest/return/", guests.come_back, name="guest_return"),
    path("m/<match_id>/guest/", guests.enter, name="guest_at"),
    path("settings/guest/", guests.own_link, name="guest_link"),
    path("friends/", friends.show, name="friends"),
    path("friends/add/", friends.follow, name="follow"),
    path("friends/remove/", friends.unfollow, name="unfollow"),
    path("friends/challenge/", friends.challenge, name="challenge"),
    path("settings/blocks/", friends.blocks, name="blocks"),
    path("settings/blocks/add/", friends.block, name="block"),
    path("settings/blocks/remove/", friends.unblock, name="unblock"),
    path("settings/blocks/unmute/", friends.unmute, name="unmute"),
    path("settings/data/", my_data.my_data, name="my_data"),
    path("settings/data/matches.jsonl", my_data.my_records, name="my_records"),
    path("settings/data/everything.zip", my_data.everything, name="all_my_data"),
    path("settings/data/delete/", my_data.deletion, name="delete_account"),
]
