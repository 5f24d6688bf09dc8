from django.urls import path

from games.notifications.views import inbox, settings

urlpatterns = [
    path("inbox/", inbox.show, name="inbox"),
    path("inbox/calls/", inbox.calls, name="calls"),
    path("settings/correspondence/", settings.show, name="correspondence_settings"),
    path("settings/correspondence/mail/", settings.choose_mail, name="choose_mail"),
    path("settings/correspondence/ways/", settings.choose_channels, name="choose_channels"),
    path("settings/correspondence/test/", settings.send_test, name="test_push"),
    path("settings/devices/<int:device_id>/", settings.remove_device, name="remove_device"),
    path("settings/correspondence/night/", settings.choose_night, name="choose_night"),
    path("settings/correspondence/away/", settings.start_vacation, name="start_vacation"),
    path("settings/correspondence/back/", settings.end_vacation, name="end_vacation"),
    path("unsubscribe/<token>/", settings.unsubscribe, name="unsubscribe"),
]
