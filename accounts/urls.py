from allauth.socialaccount.providers.openid_connect import views as oidc
from django.urls import path

from accounts import mailed_links, provider, sign_up_links, views

urlpatterns = [
    # In place of allauth's own, whose names lead here.
    path("accounts/confirm-email/", mailed_links.verify_address),
    path("accounts/password/reset/", mailed_links.LostPasswordView.as_view()),
    path("accounts/oidc/<provider_id>/login/", provider.patiently(oidc.login)),
    path("accounts/oidc/<provider_id>/login/callback/", provider.patiently(oidc.callback)),
    path("language/", views.set_language, name="set_language"),
    path("settings/", views.preferences, name="settings"),
    path("settings/tokens/", views.tokens, name="tokens"),
    path("settings/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke_token"),
    path("settings/program/", views.declare_program, name="declare_program"),
    path("settings/sign-up-links/", sign_up_links.manage, name="sign_up_links"),
    path(
        "settings/sign-up-links/<int:link_id>/revoke/",
        sign_up_links.revoke,
        name="revoke_sign_up_link",
    ),
    path("welcome/<slug:code>/", sign_up_links.follow, name="follow_sign_up_link"),
]
