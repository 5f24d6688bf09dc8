"""An OpenID Connect provider on loopback, at which one person is always signed in."""

import hashlib
import json
import secrets
import time
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt

CLIENT, SECRET = "cards", "0123456789abcdef" * 2


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.person = {"sub": "7", "preferred_username": "ana", "name": "Ana García"}
        self.asked = {}  # by code
        self.signed_in_at = time.time()  # anew, whenever a client sets `max_age`
        self.claims = {}  # in place of the true ones
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, url = urlsplit(self.path), self.server.url
        if address.path == "/authorization":
            asked = self.server.asked[code := secrets.token_hex()] = dict(parse_qsl(address.query))
            if "max_age" in asked:
                self.server.signed_in_at = time.time()
            back = urlencode({"code": code, "state": asked["state"]})
            self._answer(302, {}, Location=f"{asked['redirect_uri']}?{back}")
        elif address.path == "/userinfo":
            self._answer(200, self.server.person)
        else:
            parts = {f"{x}_endpoint": f"{url}/{x}" for x in ("authorization", "token", "userinfo")}
            self._answer(200, {"issuer": url, "jwks_uri": f"{url}/keys", **parts})

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        asked = self.server.asked.pop(form["code"], {})
        proof = urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        shown = (form["client_secret"], proof.decode().rstrip("="))
        if shown != (SECRET, asked.get("code_challenge")):
            return self._answer(400, {"error": "invalid_grant"})
        claims = {"iss": self.server.url, "aud": CLIENT, "exp": int(time.time()) + 60}
        claims["auth_time"] = int(self.server.signed_in_at)
        token = jwt.encode(claims | self.server.person | self.server.claims, SECRET)
        return self._answer(200, {"access_token": "a", "token_type": "Bearer", "id_token": token})

    def _answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass
