from ninja import NinjaAPI

from games.api import (
    blocks,
    chat,
    clubs,
    daily,
    errors,
    friends,
    inbox,
    invitations,
    ladders,
    listings,
    matches,
    push,
    queue,
    reviews,
    rule_sets,
    tables,
    tournaments,
    vacation,
)
from games.api.auth import PLAYER

api = NinjaAPI(
    title="Tapete",
    version="1",
    description="Play President and Drunkard on [Tapete](/), with a [token](/settings/tokens/).",
    urls_namespace="api",
    auth=PLAYER,
)
for topic in (
    tables,
    rule_sets,
    matches,
    listings,
    inbox,
    push,
    invitations,
    chat,
    friends,
    blocks,
    vacation,
    queue,
    ladders,
    daily,
    reviews,
    tournaments,
    clubs,
):
    api.add_router("", topic.router)
for kind in errors.HANDLED:
    api.add_exception_handler(kind, errors.respond_to)
