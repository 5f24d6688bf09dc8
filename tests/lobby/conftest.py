import pytest

from tests.play import person


@pytest.fixture
def ana(time, client):
    """Signed in."""
    client.force_login(user := person("ana"))
    return user
