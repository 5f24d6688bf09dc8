"""Random house rules and matches, for the tests that must hold at any table."""

from random import Random

# Kept short, so that a random match is too.
SHORT = {"hands": range(1, 4), "goal": range(1, 5), "max_battles": range(1, 80)}


def random_options(game, random):
    chosen = {
        each.name: random.choice([*SHORT.get(each.name, each.values)]) for each in game.options
    }
    if len(game.ranked.lengths) > 1:
        del chosen[random.choice([*game.ranked.lengths])]
    return chosen


def tables_with_every_value(game, random, least):
    """At least so many (seats, options), which among them have every choice of every option."""
    unused = {(each.name, value) for each in game.options for value in each.values}
    unused = {(name, value) for name, value in unused if name not in SHORT}
    tables = []
    while unused or len(tables) < least:
        options = random_options(game, random)
        tables.append((game.seats[len(tables) % len(game.seats)], options))
        unused -= options.items()
    return tables


def unknown_options(game, known):
    """`known` is what a copy of the rules was written for: "name" a range, "name:a,b" choices."""

    def described(option):
        choices = "" if isinstance(option.values, range) else ",".join(map(str, option.values))
        return f"{option.name}:{choices}".removesuffix(":")

    return set(map(described, game.options)) - set(known.split())


def random_match(game, seats, options):
    """Each position with the events that led to it. At a large table someone leaves."""
    chance, position, steps = Random(seats), game.start(seats, options), []
    while not position.over:
        if position.deal_is_due:
            pack = chance.sample(position.pack, len(position.pack))
            event = {"type": "deal", "cards": [pack[seat::seats] for seat in range(seats)]}
        elif seats > 4 and len(steps) == 20:
            event = {"type": "leave", "seat": position.contenders[0]}
        else:
            seat = chance.choice(position.to_act)
            legal = position.legal(seat)  # large sets are favoured, or revolutions would be rare
            [move] = chance.choices(legal, [1 + len(m.get("cards", ())) ** 3 for m in legal])
            event = {**move, "seat": seat}
        position, events = position.apply(event)
        steps.append((position, events))
    return steps
