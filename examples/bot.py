"""A bot for Tapete. It needs `pip install websockets`.

TAPETE_TOKEN=... python bot.py http://127.0.0.1:8000           accepts every invitation
TAPETE_TOKEN=... python bot.py http://127.0.0.1:8000 MATCH_ID  plays one match
"""

import asyncio
import json
import os
import secrets
import sys
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed


def choose(view: dict, history: list[dict]) -> dict:
    """Put your ideas here. `legal` runs from low cards to high, and a pass comes last."""
    lowest = view["legal"][0]
    if lowest["type"] != "play":
        return lowest
    rank = lowest["cards"][0][:-1]
    sets = [move for move in view["legal"] if move.get("cards", [""])[0][:-1] == rank]
    return max(sets, key=lambda move: len(move["cards"]))


def call(site: str, route: str, headers: dict, body: dict | None = None) -> dict:
    data = json.dumps(body).encode() if body else None
    headers = headers | {"Content-Type": "application/json"}
    with urlopen(Request(f"{site}/api/v1{route}", data, headers), timeout=30) as answer:
        return json.load(answer)


def join(site: str, match: str, headers: dict) -> None:
    seed = secrets.token_hex(32)  # our share in the shuffle
    call(site, f"/matches/{match}/join", headers, {"seed": seed})


async def play(site: str, match: str, headers: dict) -> dict:
    """Returns the last view."""
    address = f"{site.replace('http', 'ws', 1)}/ws/v1/matches/{match}"
    # Iterating connects again whenever the line drops, and the server then repeats the log.
    async for socket in connect(address, additional_headers=headers, max_size=None):
        history: list[dict] = []
        try:
            async for text in socket:
                message = json.loads(text)
                if "error" in message:
                    print("Refused:", message["error"]["message"], file=sys.stderr)
                    if message["error"]["code"] == "unavailable":
                        await asyncio.sleep(1)
                        await socket.close()  # a new connection brings the view again
                if "view" not in message:
                    continue  # chat, presence and heartbeats
                history += message["events"]
                view = message["view"]
                if view["status"] in ("finished", "cancelled"):
                    await socket.close()
                    return view
                if view["legal"]:
                    await socket.send(json.dumps(choose(view, history) | {"seq": view["seq"]}))
        except ConnectionClosed:
            await asyncio.sleep(1)
    raise ConnectionError(address)


async def stay(site: str, headers: dict) -> None:
    """The player's own socket speaks on connecting, and at every invitation and turn."""
    address, playing, unread = f"{site.replace('http', 'ws', 1)}/ws/v1/me", {}, None
    async for socket in connect(address, additional_headers=headers):
        with suppress(ConnectionClosed, OSError):
            async for text in socket:
                me = json.loads(text)
                if "error" in me:
                    sys.exit(me["error"]["message"])
                if me["latest"] != unread:
                    for invitation in call(site, "/me/invitations", headers)["invitations"]:
                        with suppress(HTTPError):  # the seat has just been taken
                            join(site, invitation["match"], headers)
                    unread = me["latest"]
                for match in set(me["matches"]) - set(playing):
                    playing[match] = asyncio.create_task(play(site, match, headers))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or "TAPETE_TOKEN" not in os.environ:
        sys.exit(__doc__)
    site, headers = (
        sys.argv[1].rstrip("/"),
        {"Authorization": f"Bearer {os.environ['TAPETE_TOKEN']}"},
    )
    if len(sys.argv) == 2:
        sys.exit(asyncio.run(stay(site, headers)))
    try:
        join(site, sys.argv[2], headers)
    except HTTPError as refusal:
        sys.exit(f"Could not join: {refusal.read().decode()}")
    last = asyncio.run(play(site, sys.argv[2], headers))
    print(f"Place {last['places'][last['seat']]}" if last["places"] else "Cancelled")
