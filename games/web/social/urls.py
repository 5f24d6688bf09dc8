from django.urls import path

from games.web.social import correspondence, friends, guests, inbox, invitations, players

urlpatterns = [
    path("guest/", guests.enter, name="guest"),
    path("guest/friends/", guests.play_friends, name="play_friends"),
    path("guest/return/", guests.come_back, name="guest_return"),
    path("m/<match_id>/guest/", guests.enter, name="guest_at"),
    path("settings/guest/", guests.own_link, name="guest_link"),
    path("friends/", friends.show, name="friends"),
    path("friends/add/", friends.follow, name="follow"),
    path("friends/remove/", friends.unfollow, name="unfollow"),
    path("friends/challenge/", friends.challenge, name="challenge"),
    path("inbox/", inbox.show, name="inbox"),
    path("inbox/calls/", inbox.calls, name="calls"),
    path("settings/correspondence/", correspondence.show, name="correspondence_settings"),
    path("settings/correspondence/mail/", correspondence.choose_mail, name="choose_mail"),
    path("settings/correspondence/ways/", correspondence.choose_channels, name="choose_channels"),
    path("settings/correspondence/test/", correspondence.send_test, name="test_push"),
    path("settings/devices/<int:device_id>/", correspondence.remove_device, name="remove_device"),
    path("settings/correspondence/night/", correspondence.choose_night, name="choose_night"),
    path("settings/correspondence/away/", correspondence.start_vacation, name="start_vacation"),
    path("settings/correspondence/back/", correspondence.end_vacation, name="end_vacation"),
    path("unsubscribe/<token>/", correspondence.unsubscribe, name="unsubscribe"),
    path("invitations/<match_id>/accept/", invitations.accept, name="accept_invitation"),
    path("invitations/<match_id>/decline/", invitations.decline, name="decline_invitation"),
    path("settings/blocks/", players.blocks, name="blocks"),
    path("settings/blocks/add/", players.block, name="block"),
    path("settings/blocks/remove/", players.unblock, name="unblock"),
    path("settings/blocks/unmute/", players.unmute, name="unmute"),
    path("players/<name>/report/", players.report, name="report_player"),
]
