import threading

import pytest
from django.db import OperationalError, connection

from games.jobs import all_jobs
from games.loadtest.programs import free_port
from games.matches.jobs import visit_due_matches
from games.site.broadcast import Hub
from games.site.changes import Changes
from games.site.worker import Job, Worker
from tests.play import start_match
from tests.server import PATIENCE

PROBE = {"Host": "10.0.0.7:8000"}  # as a load balancer calls: by address, over plain HTTP


def go_round(name, step=lambda: None):
    ran = threading.Event()
    with Worker([Job(name, [step, ran.set], every=0)], Changes(Hub())):
        assert ran.wait(PATIENCE)


@pytest.fixture
def worker_is_up(time):
    for job in all_jobs():
        go_round(job.name)


def test_probes_are_answered_whatever_the_host_and_with_no_redirect(client, settings, worker_is_up):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/healthz", headers=PROBE).json() == {"status": "ok"}
    assert client.get("/readyz", headers=PROBE).json()["status"] == "ok"


def test_readiness_shows_how_long_a_deadline_has_waited_for_the_worker(client, time):
    start_match(turn_seconds=15)
    time.passes(seconds=60)
    report = client.get("/readyz").json()
    assert (report["status"], report["worker"]["lag_seconds"]) == ("degraded", 45)
    visit_due_matches()
    assert client.get("/readyz").json()["worker"]["lag_seconds"] == 0


def test_a_job_that_keeps_failing_is_named_as_silent(client, time, worker_is_up):
    time.passes(hours=2)
    go_round("deadlines")
    go_round("bots", lambda: 1 / 0)
    silent = client.get("/readyz").json()["worker"]["silent_jobs"]
    assert "bots" in silent
    assert "deadlines" not in silent


def test_a_server_without_redis_is_degraded_but_ready(client, settings, worker_is_up):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    response = client.get("/readyz")
    assert response.status_code == 200
    assert (response.json()["status"], response.json()["redis"]) == ("degraded", False)


def test_a_server_without_its_database_is_alive_but_not_ready(client, db):
    def broken(*query):
        raise OperationalError

    with connection.execute_wrapper(broken):
        assert [client.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]


@pytest.mark.parametrize(("token", "sent"), [("", ""), ("", "Bearer "), ("right", "Bearer wrong")])
def test_metrics_are_hidden_without_their_token(client, settings, token, sent):
    settings.METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": sent}).status_code == 404


def test_metrics_count_requests_by_route_and_name_no_match(client, settings, db):
    settings.METRICS_TOKEN = "right"
    match = start_match(private=True).match
    client.get(f"/api/v1/matches/{match.pk}")
    text = client.get("/metrics", headers={"Authorization": "Bearer right"}).text
    assert 'tapete_requests_total{route="/api/v1/matches/<id>",status="200"}' in text
    assert "tapete_matches_playing 1.0" in text
    assert match.pk not in text
