"""Signing up and signing in."""

from config.environment import PRIVATE_NETWORK, PUBLIC_SITE, RATE_LIMITS, one_of, switch, text

SIGN_UP = one_of("TAPETE_SIGN_UP", "open", "invitation")
GUESTS = switch("TAPETE_GUESTS", default=True)
SENDS_MAIL = bool(text("EMAIL_URL")) or not PRIVATE_NETWORK

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
# A correspondence player comes back after weeks, by a link in the mail.
SESSION_COOKIE_AGE = 180 * 86400
LANGUAGE_COOKIE_AGE = 365 * 86400

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "change_password": "accounts.entrance.PasswordChangeForm",
    "login": "accounts.entrance.SignInForm",
    "reset_password": "accounts.entrance.LostPasswordForm",
    "reset_password_from_key": "accounts.entrance.PasswordResetForm",
    "signup": "accounts.entrance.SignUpForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*" if PUBLIC_SITE else "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if PUBLIC_SITE else "optional" if SENDS_MAIL else "none"
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.validators"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https" if PUBLIC_SITE else "http"
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# allauth's limit on confirmations drops them in silence. "letter" is ours, and tells the sender.
_LIMITS = {"confirm_email": "", "letter": "5/3m/key"}
ACCOUNT_RATE_LIMITS: dict[str, str] | bool = _LIMITS if RATE_LIMITS else False
# Whoever finds a browser signed in cannot take the account by changing its address.
ACCOUNT_REAUTHENTICATION_REQUIRED = True
# No code by mail: the mailbox is often open in that same browser.
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]

MFA_ADAPTER = "accounts.adapter.SecondFactorAdapter"
MFA_TOTP_TOLERANCE = 1  # steps of 30 s, for a code typed just as it changes
# Otherwise allauth refuses a change of address. Its fear is a squatter who locks an unverified
# address with a second factor; on a public site nobody signs in before verifying.
MFA_ALLOW_UNVERIFIED_EMAIL = True
