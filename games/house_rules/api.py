"""The house rules that there are, and the caller's saved sets of them."""

from typing import Annotated, Any

from ninja import Router, Status
from pydantic import BaseModel, Field, WithJsonSchema

from games.house_rules import rule_sets
from games.house_rules.models import LONGEST_NAME, RuleSet
from games.rules import GAMES, game_named
from games.rules.events import Json
from games.rules.options import options_schema
from games.site.api import DONE, REFUSALS, Body, PlayerRequest

router = Router(tags=["house rules"])

# Only described here: the rules check them, and name the option that is wrong.
_BY_GAME = [{"title": game.title, **options_schema(game.options)} for game in GAMES.values()]
HouseRules = Annotated[
    dict[str, Any],
    WithJsonSchema({"type": "object", "additionalProperties": True, "anyOf": _BY_GAME}),
]


class NamedSet(BaseModel):
    name: str
    title: str
    summary: str
    options: dict[str, Any]


class GameRules(BaseModel):
    game: str
    seats: list[int]
    options: dict[str, dict[str, Any]] = Field(description="The JSON Schema of each")
    sets: list[NamedSet]


class Games(BaseModel):
    games: list[GameRules]


class NewRuleSet(Body):
    game: str = Field(examples=list(GAMES))
    name: str = Field(description=f"1 to {LONGEST_NAME} characters", examples=["At grandma's"])
    options: dict[str, Any] = Field(description="As in `POST /matches`")


class SavedSet(NewRuleSet):
    id: int


class SavedSets(BaseModel):
    rule_sets: list[SavedSet]


@router.get("/games", response={200: Games, **REFUSALS})
def list_games(request: PlayerRequest) -> Json:
    """Gives each game's options, and its named sets of them."""
    return {
        "games": [
            {
                "game": game.name,
                "seats": list(game.seats),
                "options": {option.name: option.schema() for option in game.options},
                "sets": [vars(preset) for preset in game.presets],
            }
            for game in GAMES.values()
        ]
    }


@router.get("/me/rule-sets", response={200: SavedSets, **REFUSALS})
def list_rule_sets(request: PlayerRequest) -> Json:
    """Lists the caller's saved sets. To play by one, give its `options` to `POST /matches`."""
    return {"rule_sets": [described(each) for each in request.auth.rule_sets.all()]}


@router.post("/me/rule-sets", response={200: SavedSet, **REFUSALS})
def save_rule_set(request: PlayerRequest, body: NewRuleSet) -> Json:
    """Replaces the caller's set of that name for that game, if there is one."""
    return described(rule_sets.save(request.auth, game_named(body.game), body.name, body.options))


@router.delete("/me/rule-sets/{int:rule_set_id}", response=DONE)
def delete_rule_set(request: PlayerRequest, rule_set_id: int) -> Status[None]:
    rule_sets.delete(request.auth, rule_set_id)
    return Status(204, None)


def described(saved: RuleSet) -> Json:
    return {"id": saved.pk, "game": saved.game, "name": saved.name, "options": saved.options}
