from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.test import Client

from games.jobs import all_jobs
from tests.play import person


def test_the_worker_deletes_the_sessions_that_have_expired(time, client):
    Client().force_login(person("ana"))
    time.passes(days=179)
    client.force_login(person("boris"))
    time.passes(days=2)
    [tidying] = (job for job in all_jobs() if job.name == "tidying")
    for step in tidying.steps:
        step()
    assert Session.objects.count() == 1
    assert get_user(client).username == "boris"
