"""A site on https, behind deploy/nginx.conf with only its names, ports and certificate changed."""

import re
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

from games.loadtest.programs import LoadTestError, Program, find, free_port
from tests.server import MANAGE, Server

SHIPPED = Path(__file__).parents[1] / "deploy/nginx.conf"


def installed(name):
    try:
        return find(name)
    except LoadTestError:
        from tests.conftest import missing  # only now, since a benchmark has no Django set up

        missing(name)


def make_certificate(folder):
    request = "req -x509 -newkey rsa:2048 -nodes -out fullchain.pem -keyout privkey.pem"
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run([installed("openssl"), *request.split(), *names], cwd=folder, check=True)


@contextmanager
def public_site(folder, second_port=None, manage_py=MANAGE, **variables):
    plain, secure = free_port(), free_port()
    make_certificate(folder)
    server = Server(folder, TAPETE_SITE_URL=f"https://localhost:{secure}", **variables)
    server.manage_py = manage_py
    text = re.sub(r" *listen \[::\].*", "", SHIPPED.read_text())
    if second_port:  # the line is copied, as the manual says
        text = re.sub(r"(server 127.0.0.1:)8000(.*)", rf"\g<0>\g<1>{second_port}\2", text)
    for shipped, ours in {
        "/etc/letsencrypt/live/cards.example.org": folder,
        "/var/cache/tapete-nginx": folder / "cache",
        "cards.example.org": "localhost",
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
        "listen 80;": f"listen 127.0.0.1:{plain};",
        "listen 443 ": f"listen 127.0.0.1:{secure} ",
    }.items():
        text = text.replace(shipped, str(ours))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    whole = f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch}\n{text} }}"
    (folder / "nginx.conf").write_text(whole)
    command = [installed("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with server, Program(command, folder / "nginx.log", secure):
        server.url, server.plain_port, server.secure_port = (
            f"https://localhost:{secure}",
            plain,
            secure,
        )
        server.trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
        yield server
