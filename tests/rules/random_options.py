"""Random house rules, for the tests that must hold at any table."""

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
