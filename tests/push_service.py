"""A push service on loopback. It checks and decrypts by the RFCs, not with the site's library."""

import json
import secrets
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from concurrent.futures import wait
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from games.matches.jobs import adjust_clocks, visit_due_matches
from games.notifications import push
from tests.server import PATIENCE


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def signer_and_claims(authorization):
    """RFC 8292."""
    scheme, _, rest = authorization.partition(" ")
    assert scheme == "vapid"
    parts = dict(part.strip().split("=", 1) for part in rest.split(","))
    signed, _, signature = parts["t"].rpartition(".")
    r, s = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
    signer = public_key(decoded(parts["k"]))
    signer.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
    return parts["k"], json.loads(decoded(signed.split(".")[1]))


class Phone:
    def __init__(self, endpoint):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.point = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": encoded(self.point), "auth": encoded(self.auth)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}
        self.received, self.reached = [], threading.Event()
        self.status, self.headers = 201, {}  # of its service's answer
        self.answers = threading.Event()  # cleared, its service takes a push and says nothing
        self.answers.set()

    def take(self):
        taken, self.received = self.received, []
        return [self._read(headers, body) for headers, body in taken]

    def _read(self, headers, body):
        """RFC 8291."""
        assert headers["Content-Encoding"] == "aes128gcm"
        assert len(body) <= 4096
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), public_key(sender))
        secret = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.point + sender).derive(
            shared
        )
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        text = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")
        signer, claims = signer_and_claims(headers["Authorization"])
        return json.loads(text) | {"headers": headers, "signer": signer, "claims": claims}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        phone = self.server.phones[self.path]
        phone.received.append((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
        phone.reached.set()
        phone.answers.wait(PATIENCE)
        self.send_response(phone.status)
        for name, value in phone.headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin, self.phones = f"http://127.0.0.1:{self.server_port}", {}
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *error):
        for phone in self.phones.values():
            phone.answers.set()
        self.shutdown()
        self.server_close()

    def phone(self):
        path = f"/to/{len(self.phones)}"
        return self.phones.setdefault(path, Phone(self.origin + path))


def deliver():
    """Lets the worker do all that is due."""
    adjust_clocks()
    visit_due_matches()
    with closing(push.Sender()) as sender:
        while sender.deliver_next() or sender.calls:
            wait([call.answer for call in sender.calls])
            sender.note_answers()
