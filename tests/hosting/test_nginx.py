"""deploy/nginx.conf in a real nginx."""

import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from games.loadtest.programs import free_port
from tests.public_site import public_site
from tests.server import PATIENCE, move, receive, seated, wait_until

pytestmark = pytest.mark.heavy
PASSWORD = "a long walk to Toledo"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    with public_site(
        folder,
        second_port=free_port(),  # a server that is down
        TAPETE_RATE_LIMITS="on",
        TAPETE_METRICS_TOKEN="for-prometheus",
        EMAIL_URL=f"filemail:///{folder}/mail",
    ) as server:
        server.mail = folder / "mail"
        yield server


def visitor(site, address="127.0.0.1"):
    transport = httpx.HTTPTransport(verify=site.trust, local_address=address)
    return httpx.Client(base_url=site.url, transport=transport, timeout=PATIENCE)


def post(http, path, **form):
    http.get(path)
    headers = {"X-CSRFToken": http.cookies["csrftoken"], "Origin": str(http.base_url).rstrip("/")}
    return http.post(path, data=form, headers=headers)


def secure_socket(site, match_id, **headers):
    return connect(
        f"wss://localhost:{site.secure_port}/ws/v1/matches/{match_id}",
        sock=socket.create_connection(("127.0.0.1", site.secure_port)),
        ssl=site.trust,
        additional_headers=headers,
    )


def test_plain_http_is_sent_to_https_which_browsers_are_told_to_keep_to(site):
    plain = httpx.get(f"http://localhost:{site.plain_port}/play/", trust_env=False)
    assert plain.headers["Location"] == "https://localhost/play/"
    assert visitor(site).get("/").headers["Strict-Transport-Security"] == "max-age=31536000"


def test_metrics_do_not_pass_the_proxy_even_with_their_token(site):
    asking = {"headers": {"Authorization": "Bearer for-prometheus"}}
    assert visitor(site).get("/metrics", **asking).status_code == 404
    assert "tapete_sockets" in httpx.get(f"http://127.0.0.1:{site.port}/metrics", **asking).text


def test_a_newcomer_verifies_their_address_and_plays_over_a_secure_socket(site):
    http = visitor(site)
    post(http, "/accounts/signup/", username="ana", email="ana@example.org", password1=PASSWORD)
    assert http.get("/api/v1/me/turns").status_code == 401
    [letter] = wait_until(lambda: [each for each in site.mail.glob("*") if each.stat().st_size])
    link = re.search(rf"{site.url}(/accounts/confirm-email/\S+)", letter.read_text())[1]
    post(http, link)
    assert all(cookie.secure for cookie in http.cookies.jar)

    match_id, seats = seated(site.players("ana", "boris"))
    cookie = f"sessionid={http.cookies['sessionid']}"
    other_scheme = site.url.replace("https", "http")
    with (
        pytest.raises(InvalidStatus),
        secure_socket(site, match_id, Cookie=cookie, Origin=other_scheme),
    ):
        pass
    with secure_socket(site, match_id, Cookie=cookie, Origin=site.url) as connection:
        view = receive(connection)["view"]
        assert seats[view["seat"]].name == "ana"
        if not view["legal"]:
            move(seats[1 - view["seat"]], match_id)
            view = receive(connection)["view"]
        connection.send(json.dumps({"type": "flip", "seq": view["seq"]}))
        assert receive(connection)["events"][0]["type"] == "flip"

    log = site.log.read_text()
    assert "POST /api/v1/matches 201" in log
    assert not [each for each in (link, match_id, seats[0].token, PASSWORD) if each in log]


def test_sign_ins_are_limited_by_the_real_address_whatever_the_client_claims(site):
    guesser = visitor(site, "127.0.0.2")
    for number in range(11):
        guesser.headers["X-Forwarded-For"] = f"192.0.2.{number}"
        answer = post(guesser, "/accounts/login/", login=f"nobody{number}", password="wrong")
    assert "Too many" in answer.text
    answer = post(visitor(site, "127.0.0.3"), "/accounts/login/", login="nobody", password="wrong")
    assert answer.status_code == 200
    assert "Too many" not in answer.text


def test_nginx_keeps_a_versioned_file_and_answers_for_it_without_the_site(site):
    http = visitor(site)
    address = re.search(r'"(/static/[^"]+/site\.js)"', http.get("/").text)[1]
    script = http.get(address).text
    site.kill()
    try:
        assert http.get(address).text == script
        assert http.get("/static/games/site/site.js").status_code == 502
    finally:
        site.start()


def test_a_club_at_one_address_gets_all_its_files_while_pages_stay_limited(site):
    def statuses(path):
        with visitor(site, "127.0.0.4") as http:
            return {http.get(path).status_code for _ in range(80)}

    with ThreadPoolExecutor(16) as club:
        assert set().union(*club.map(statuses, ["/static/games/site/site.js"] * 16)) == {200}
    site.kill()  # so that the flood outruns the limit, however slow the machine
    try:
        with ThreadPoolExecutor(16) as flood:
            assert 429 in set().union(*flood.map(statuses, ["/healthz"] * 32))
    finally:
        site.start()
    # nginx has now seen both servers fail, and must use the one that is back at once.
    assert {visitor(site).get("/healthz").status_code for _ in range(4)} == {200}
