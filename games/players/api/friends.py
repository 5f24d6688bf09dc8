"""Finding and following players."""

from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from accounts.names import LONGEST_NAME
from games.players import directory, friends
from games.players.directory import player_named
from games.rules.events import Json
from games.site.api import DONE, REFUSALS, PlayerRequest

router = Router(tags=["friends"])


class Names(BaseModel):
    names: list[str]


class Friend(BaseModel):
    name: str
    online: bool
    playing: bool
    match: str | None = Field(description="The one that they are playing, if it is public")


class Following(BaseModel):
    following: list[Friend]


@router.get("/players", response={200: Names, **REFUSALS})
def find_players(request: PlayerRequest, q: str = Query("", max_length=LONGEST_NAME)) -> Json:  # type: ignore[type-arg]
    """Lists up to ten players whose name holds `q`: recent opponents first, then those followed."""
    return {"names": [each.username for each in directory.search(request.auth, q)]}


@router.get("/me/following", response={200: Following, **REFUSALS})
def list_following(request: PlayerRequest) -> Json:
    """Lists the players whom the caller follows, those who are online first."""
    followed = friends.followed_by(request.auth)
    return {"following": [vars(each) | {"name": each.user.username} for each in followed]}


@router.put("/me/following/{name}", response=DONE)
def follow(request: PlayerRequest, name: str) -> Status[None]:
    friends.follow(request.auth, player_named(name, active=True))
    return Status(204, None)


@router.delete("/me/following/{name}", response=DONE)
def unfollow(request: PlayerRequest, name: str) -> Status[None]:
    friends.unfollow(request.auth, player_named(name))
    return Status(204, None)
