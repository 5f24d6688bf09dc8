import pytest

from games.loadtest import programs
from tests.conftest import missing


@pytest.fixture(scope="session")
def program():
    def find(name):
        try:
            return programs.find(name)
        except programs.LoadTestError:
            missing(name)

    return find


@pytest.fixture(scope="module")
def shared(program):
    """The settings of a site on a PostgreSQL and a Redis of its own."""
    program("initdb"), program("redis-server")
    with programs.postgres_and_redis() as (postgres, redis):
        yield {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
