"""A bot that joins a Tapete table and plays it to the end. It needs `pip install websockets`.

TAPETE_TOKEN=... python bot.py http://127.0.0.1:8000 MATCH_ID
"""

import asyncio
import json
import os
import secrets
import sys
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


def join(site: str, match: str, headers: dict) -> None:
    body = json.dumps({"seed": secrets.token_hex(32)}).encode()  # our share in the shuffle
    headers = headers | {"Content-Type": "application/json"}
    try:
        urlopen(Request(f"{site}/api/v1/matches/{match}/join", body, headers), timeout=30).close()
    except HTTPError as refusal:
        sys.exit(f"Could not join: {refusal.read().decode()}")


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


if __name__ == "__main__":
    if len(sys.argv) != 3 or "TAPETE_TOKEN" not in os.environ:
        sys.exit(__doc__)
    site, match = sys.argv[1].rstrip("/"), sys.argv[2]
    headers = {"Authorization": f"Bearer {os.environ['TAPETE_TOKEN']}"}
    join(site, match, headers)
    last = asyncio.run(play(site, match, headers))
    print(f"Place {last['places'][last['seat']]}" if last["places"] else "Cancelled")
