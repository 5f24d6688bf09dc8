from django.urls import path

from games.web.social import correspondence, inbox, invitations, players

urlpatterns = [
    path("inbox/", inbox.show, name="inbox"),
    path("inbox/calls/", inbox.calls, name="calls"),
    path("settings/correspondence/", correspondence.show, name="correspondence_settings"),
    path("settings/correspondence/mail/", correspondence.choose_mail, name="choose_mail"),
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
