"""A player's or a club's saved sets of house rules."""

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from games import limits
from games.models.club import Club
from games.models.rule_set import LONGEST_NAME, RuleSet
from games.refusals import ConflictError, NotFoundError
from games.rules.errors import MalformedError
from games.rules.game import Game
from games.rules.options import chosen_options
from games.rules.phrase import gettext_noop


def offered_to(user: User, game: Game) -> QuerySet[RuleSet]:
    """Their own, and their clubs'."""
    theirs = Q(owner=user) | Q(club__in=Club.objects.of(user.pk))
    return RuleSet.objects.filter(theirs, game=game.name).select_related("club")


@transaction.atomic
def save(owner: User | Club, game: Game, name: str, options: object) -> RuleSet:
    """Replaces the owner's set of that name for this game, if there is one."""
    name = " ".join(name.split())
    if not 1 <= len(name) <= LONGEST_NAME or not name.isprintable():
        template = gettext_noop("a set of rules needs a name of 1 to %(most)s printable letters")
        raise MalformedError(template, most=LONGEST_NAME)
    game.read_options(game.usual_seats, options)
    if not (chosen := chosen_options(options, game.options)):
        raise MalformedError(gettext_noop("choose at least one house rule to save"))
    owners = Club.objects if isinstance(owner, Club) else User.objects
    owners.select_for_update(no_key=True).get(pk=owner.pk)  # or two at once could pass the limit
    if owner.rule_sets.exclude(game=game.name, name=name).count() >= limits.RULE_SETS:
        template = gettext_noop("you already have %(most)s saved sets of rules: delete one first")
        raise ConflictError(template, most=limits.RULE_SETS)
    return owner.rule_sets.update_or_create(
        game=game.name, name=name, defaults={"options": chosen}
    )[0]


def delete(owner: User | Club, rule_set_id: int) -> RuleSet:
    found = owner.rule_sets.filter(pk=rule_set_id).first()
    if found is None:
        raise NotFoundError(gettext_noop("you have no such set of rules"))
    found.delete()
    return found
