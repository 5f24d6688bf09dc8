import pytest

from accounts.models import User
from tests.browser.pages import PASSWORD


@pytest.fixture
def sign_up(db, client):
    def post(name="Ana", *, by=client, **fields):
        form = {"username": name, "email": "ana@example.org", "password1": PASSWORD, **fields}
        return by.post("/accounts/signup/", form)

    return post


@pytest.fixture
def ana(db, client):
    """Signed in."""
    user = User.objects.create_user("Ana", "ana@example.org", PASSWORD)
    client.force_login(user)
    return user


@pytest.fixture
def give_password(client):
    """As a sensitive change asks. `then` is the page that asked."""

    def post(then=""):
        return client.post("/accounts/reauthenticate/", {"password": PASSWORD, "next": then})

    return post


@pytest.fixture
def public(settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    settings.ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
