import pytest

from games.loadtest import programs
from tests.public_site import installed


@pytest.fixture(scope="session")
def program():
    return installed


@pytest.fixture(scope="module")
def shared(program):
    """The settings of a site on a PostgreSQL and a Redis of its own."""
    program("initdb"), program("redis-server")
    with programs.postgres_and_redis() as (postgres, redis):
        yield {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
