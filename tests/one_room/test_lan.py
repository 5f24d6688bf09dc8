"""`tapete serve --lan`, on a network of its own that has no way out."""

import subprocess
import sys

import pytest

from tests.server import MANAGE, PATIENCE, Server

pytestmark = pytest.mark.slow

# The shell is the server's machine, and `sleep` holds a phone's network at the cable's other end.
NETWORK = """
set -e
ip link set lo up
unshare --net sleep 600 >/dev/null 2>&1 & phone=$!
until [ "$(readlink /proc/$phone/ns/net)" != "$(readlink /proc/$$/ns/net)" ]; do sleep 0.05; done
ip link add wlan0 type veth peer name phone0 netns $phone
ip link add docker0 type veth peer name container0
ip address add 172.17.0.1/16 dev docker0
ip address add 192.168.7.1/24 dev wlan0
ip link set wlan0 up
on_phone() { nsenter --net=/proc/$phone/ns/net "$@"; }
on_phone ip address add 192.168.7.2/24 dev phone0
on_phone ip link set phone0 up
"$PYTHON" "$MANAGE" serve $FLAG >"$LOG" 2>&1 & site=$!
trap 'kill $phone $site' EXIT
until grep -q "Tapete is at" "$LOG"; do kill -0 $site; sleep 0.1; done
on_phone "$PYTHON" -c "$PHONE"
"""
PHONE = """
import re, httpx
SITE = "http://192.168.7.1:8000"
with httpx.Client(base_url=SITE, follow_redirects=True, trust_env=False) as phone:
    try:
        token = phone.get("/room/").cookies["csrftoken"]
    except httpx.ConnectError:
        raise SystemExit(print("refused"))
    form = {"csrfmiddlewaretoken": token, "name": "Ana", "game": "drunkard", "seats": 3}
    table = phone.post("/room/", data=form).url.path
    print(re.search("<figcaption>(.*)</figcaption>", phone.get(f"{table}screen/").text)[1])
"""


def on_a_network(folder, flag):
    """What the server printed, and what a phone found."""
    isolated = ["unshare", "--map-root-user", "--net", "bash", "-c"]
    probe = "ip link add one type veth peer name other"
    if subprocess.run([*isolated, probe], capture_output=True).returncode:
        pytest.skip("this machine allows no network namespace with a cable of its own")
    log = folder / "log"
    log.touch()
    given = {"PYTHON": sys.executable, "MANAGE": MANAGE, "FLAG": flag, "LOG": log, "PHONE": PHONE}
    env = Server(folder, DATABASE_URL="", **given).env
    done = subprocess.run(
        [*isolated, NETWORK], env=env, capture_output=True, text=True, timeout=2 * PATIENCE
    )
    assert done.returncode == 0, done.stderr + log.read_text()
    return log.read_text(), done.stdout


def test_a_phone_reaches_the_site_at_the_address_that_it_prints(tmp_path):
    printed, found = on_a_network(tmp_path, "--lan")
    assert "Tapete is at http://192.168.7.1:8000/" in printed
    assert ("█" in printed, "not encrypted" in printed) == (True, True)
    assert found.startswith("http://192.168.7.1:8000/m/")


def test_without_the_flag_the_site_stays_on_loopback(tmp_path):
    assert on_a_network(tmp_path, "")[1] == "refused\n"
