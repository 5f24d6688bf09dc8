"""The chat services that a hook may name, and how each takes a post."""

import json
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from yarl import URL

from games.notifications.calls import Request, origin_of
from games.rules.events import Json


class Service(NamedTuple):
    name: str
    address: str  # a pattern, so that no other part of the service can be called
    body: Callable[[str, str, URL], Json]  # from the text, the link and the hook's address


def _telegram(text: str, link: str, hook: URL) -> Json:
    return {"chat_id": hook.query["chat_id"], "text": f"{text}\n{link}"}  # no parse_mode: plain


def _discord(text: str, link: str, hook: URL) -> Json:
    return {"content": f"{text}\n{link}", "allowed_mentions": {"parse": []}}


def _slack(text: str, link: str, hook: URL) -> Json:
    return {"text": f"{text}\n{link}"}  # its markup needs "<", ">" or "&", which `inert` drops


_SERVICES = [
    Service(
        "Telegram",
        r"https://api\.telegram\.org/bot\d+:[\w-]+/sendMessage\?chat_id=(-?\d+|@\w+)",
        _telegram,
    ),
    Service(
        "Discord",
        r"https://discord(app)?\.com/api(/v\d+)?/webhooks/\d+/[\w-]+(\?thread_id=\d+)?",
        _discord,
    ),
    Service("Slack", r"https://hooks\.slack\.com/services/\w+/\w+/\w+", _slack),
]


def service_at(address: str) -> Service | None:
    """Gives the service, if the site may call this address."""
    if (origin := origin_of(address)) in settings.HOOK_ORIGINS:
        return Service(
            str(URL(str(origin)).host), "", lambda text, link, _: {"text": text, "url": link}
        )
    return next((each for each in _SERVICES if re.fullmatch(each.address, address, re.ASCII)), None)


def request_for(service: Service, address: str, text: str, link: str) -> Request:
    body = json.dumps(service.body(text, link, URL(address)), ensure_ascii=False)
    return Request(address, {"Content-Type": "application/json"}, body.encode())


def inert(name: str) -> str:
    """Keeps of a name what no service makes a mention, a link, a command or markup of."""
    kept = "".join(each if _is_plain(each) else " " for each in name.replace(".", "·"))
    lone = re.sub(r"(?<![^\W_])[_-]|[_-](?![^\W_])", " ", kept)  # these are safe within a word
    return " ".join(lone.split()) or "…"


def _is_plain(character: str) -> bool:
    return character in "_-·'," or unicodedata.category(character).startswith(("L", "M", "N", "So"))
