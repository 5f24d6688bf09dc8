"""A player's or a club's saved sets of house rules."""

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from games.clubs.models import Club
from games.house_rules.models import LONGEST_NAME, RuleSet
from games.rules import game_named
from games.rules.errors import MalformedError
from games.rules.events import Json
from games.rules.game import Game
from games.rules.options import chosen_options
from games.rules.phrase import gettext_noop
from games.site import limits
from games.site.refusals import ConflictError, NotFoundError


def offered_to(user: User, game: Game) -> QuerySet[RuleSet]:
    """Gives the player's own sets, and those of their clubs."""
    theirs = Q(owner=user) | Q(club__in=Club.objects.of(user.pk))
    return RuleSet.objects.filter(theirs, game=game.name).select_related("club")


@transaction.atomic
def add(owner: User | Club, game: Game, name: str, options: object) -> RuleSet:
    """Saves a new set. It refuses a name that the owner has given to other rules."""
    name, chosen = _checked(game, name, options)
    _lock(owner)
    if namesake := owner.rule_sets.filter(game=game.name, name=name).first():
        if namesake.options != chosen:
            raise _name_is_taken(name)
        return namesake
    if owner.rule_sets.count() >= limits.RULE_SETS:
        template = gettext_noop("you already have %(most)s saved sets of rules: delete one first")
        raise ConflictError(template, most=limits.RULE_SETS)
    return owner.rule_sets.create(game=game.name, name=name, options=chosen)


@transaction.atomic
def edit(owner: User | Club, rule_set_id: int, name: str, options: object) -> RuleSet:
    _lock(owner)
    edited = _find(owner, rule_set_id)
    edited.name, edited.options = _checked(game_named(edited.game), name, options)
    if owner.rule_sets.filter(game=edited.game, name=edited.name).exclude(pk=edited.pk).exists():
        raise _name_is_taken(edited.name)
    edited.save(update_fields=["name", "options"])
    return edited


@transaction.atomic
def save(owner: User | Club, game: Game, name: str, options: object) -> RuleSet:
    """Replaces the owner's set of that name, or else adds one, as the API promises."""
    name, chosen = _checked(game, name, options)
    _lock(owner)
    if namesake := owner.rule_sets.filter(game=game.name, name=name).first():
        return edit(owner, namesake.pk, name, chosen)
    return add(owner, game, name, chosen)


def delete(owner: User | Club, rule_set_id: int) -> RuleSet:
    found = _find(owner, rule_set_id)
    found.delete()
    return found


def _find(owner: User | Club, rule_set_id: int) -> RuleSet:
    if found := owner.rule_sets.filter(pk=rule_set_id).first():
        return found
    raise NotFoundError(gettext_noop("you have no such set of rules"))


def _checked(game: Game, name: str, options: object) -> tuple[str, Json]:
    name = " ".join(name.split())
    if not 1 <= len(name) <= LONGEST_NAME or not name.isprintable():
        template = gettext_noop("a set of rules needs a name of 1 to %(most)s printable letters")
        raise MalformedError(template, most=LONGEST_NAME)
    game.read_options(game.usual_seats, options)
    if not (chosen := chosen_options(options, game.options)):
        raise MalformedError(gettext_noop("choose at least one house rule to save"))
    return name, chosen


def _lock(owner: User | Club) -> None:
    """Two saves at once could otherwise pass the limit, or take one name."""
    owners = Club.objects if isinstance(owner, Club) else User.objects
    owners.select_for_update(no_key=True).get(pk=owner.pk)


def _name_is_taken(name: str) -> ConflictError:
    template = gettext_noop(
        "other rules are saved as “%(name)s”: choose another name, or edit them"
    )
    return ConflictError(template, name=name)
