from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from games.tournaments.formats import FORMATS, Field, Table
from games.tournaments.formats.seating import table_sizes

SWISS, KNOCKOUT, LEAGUE = (FORMATS[name] for name in ("swiss", "knockout", "league"))
EVERY_SIZE = range(3, 501)
SMALL = range(3, 18)
LARGE = [*range(18, 101), *range(497, 501)]


def field_of(entrants, seats, **rest):
    return Field(seeds=range(1, entrants + 1), seats=seats, **rest)


def at_random(players, random):
    scores = [random.randrange(8) for _ in players]  # so that some are level
    return tuple(1 + sum(other > own for other in scores) for own in scores)


def by_seed(players, random):
    return tuple(1 + sum(other < own for other in players) for own in players)


def one_more(kind, field, random, places=at_random):
    tables = [Table(each, True, places(each, random)) for each in kind.next_round(field)]
    return replace(field, rounds=[*field.rounds, tables])


def played(kind, field, places=at_random):
    random = Random(len(field.seeds))
    while not kind.is_complete(field):
        field = one_more(kind, field, random, places)
    return field


def seated(tables):
    return sorted(player for table in tables for player in table.players)


def meetings(field):
    return [field.meetings[a][b] for a, b in combinations(field.seeds, 2)]


def repeats(field, tables):
    return sum(field.meetings[a][b] for table in tables for a, b in combinations(table, 2))


def every_seating(players, sizes):
    if not sizes:
        yield []
    for size in set(sizes):
        others = list(sizes)
        others.remove(size)
        for company in combinations(players[1:], size - 1):
            rest = [each for each in players[1:] if each not in company]
            for tables in every_seating(rest, others):
                yield [(players[0], *company), *tables]


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((2, 1), [0, 1000]),
        ((1, 1), [500, 500]),
        ((1, 2, 3, 4), [1000, 666.67, 333.33, 0]),
        ((1, 2, 2, 4), [1000, 500, 500, 0]),
        ((1, 1, 3, 4, 5), [875, 875, 500, 250, 0]),
        ((1,), [1000]),
    ],
)
def test_points_go_in_even_steps_that_equal_places_share(places, points):
    table = Table(tuple(range(len(places))), True, places)
    assert table.points == pytest.approx(points, abs=0.01)


def test_tables_of_four_give_way_to_at_most_two_of_three_or_one_of_five():
    for entrants in EVERY_SIZE:
        sizes = table_sizes(entrants, 4)
        assert sum(sizes) == entrants
        assert [size for size in sizes if size != 4] in ([], [3], [3, 3], [5])


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("kind", FORMATS.values(), ids=FORMATS)
@pytest.mark.parametrize("sizes", [SMALL, LARGE], ids=["small", "large"])
def test_a_round_seats_everyone_who_is_due_once(kind, seats, sizes):
    for entrants in sizes:
        field, random = field_of(entrants, seats), Random(entrants)
        for _ in range(2):
            if not kind.is_complete(field):
                due = kind.contenders(field)
                field = one_more(kind, field, random)
                assert seated(field.rounds[-1]) == due
        allowed = {1, 2} if seats == 2 else {3, 4, 5}
        assert {len(table.players) for table in field.tables} <= allowed
        assert sorted(each.entrant for each in kind.standings(field)) == list(field.seeds)


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("kind", FORMATS.values(), ids=FORMATS)
def test_whoever_is_away_is_not_paired_and_the_end_still_comes(kind, seats):
    for entrants in SMALL:
        field = one_more(kind, field_of(entrants, seats), Random(0))
        field = played(kind, replace(field, away={1, 3}))
        assert not {1, 3} & {player for tables in field.rounds[1:] for player in seated(tables)}


@pytest.mark.parametrize("seats", [2, 4])
def test_a_swiss_repeats_as_few_meetings_as_any_seating_could(seats):
    for entrants in range(3, 11):
        field, random = field_of(entrants, seats), Random(entrants)
        for _ in range(5):
            tables = [table for table in SWISS.next_round(field) if len(table) > 1]
            players = [player for table in tables for player in table]
            possible = every_seating(players, [len(table) for table in tables])
            assert repeats(field, tables) == min(repeats(field, each) for each in possible)
            field = one_more(SWISS, field, random)


@pytest.mark.parametrize(("entrants", "seats"), [(12, 2), (33, 2), (61, 4), (102, 4)])
def test_a_roomy_swiss_repeats_no_meeting(entrants, seats):
    assert max(meetings(played(SWISS, field_of(entrants, seats)))) == 1


def test_a_swiss_seats_like_scores_together():
    field = one_more(SWISS, field_of(64, 4), Random(0), by_seed)
    points = {each.entrant: each.points for each in field.by_points()}
    assert all(len({points[each] for each in table}) == 1 for table in SWISS.next_round(field))


def test_nobody_has_a_second_bye_before_all_have_had_one():
    for entrants in range(3, 12, 2):
        field = played(SWISS, field_of(entrants, 2, length=entrants + 1))
        byes = [table.players[0] for table in field.tables if table.is_bye]
        assert sorted(byes[:entrants]) == list(field.seeds)


def test_a_swiss_shares_out_the_seats_and_the_odd_tables():
    field = played(SWISS, field_of(41, 4, length=4))
    sat = Counter(pair for table in field.tables for pair in enumerate(table.players))
    fives = Counter(seated(table for table in field.tables if len(table.players) == 5))
    assert max(sat.values()) <= 2
    assert max(fives.values()) <= 2


@pytest.mark.parametrize("seats", [2, 4])
def test_a_swiss_keeps_apart_those_who_ask(seats):
    field = played(SWISS, field_of(8, seats, apart={(1, 8), (2, 1)}, length=6))
    assert field.meetings[1][8] == field.meetings[1][2] == 0


def test_ties_go_to_the_stronger_opposition():
    rounds = [
        [Table((1, 2), True, (1, 2)), Table((3, 4), True, (2, 1))],
        [Table((1, 4), True, (2, 1)), Table((2, 3), True, (1, 2))],
    ]
    first = [Table((2, 1), True, (1, 2)), rounds[0][1]]
    second = [Table((2, 4), True, (2, 1)), Table((1, 3), True, (1, 2))]
    for history, order in ((rounds, [4, 1, 2, 3]), ([first, second], [4, 2, 1, 3])):
        assert [each.entrant for each in field_of(4, 2, rounds=history).by_points()] == order


@pytest.mark.parametrize("seats", [2, 4])
def test_a_knockout_brings_the_best_seeds_to_one_final_table(seats):
    for entrants in EVERY_SIZE:
        field = played(KNOCKOUT, field_of(entrants, seats), by_seed)
        [final] = field.rounds[-1]
        assert len(field.rounds) == KNOCKOUT.usual_length(entrants, seats)
        assert {1, 2} <= set(final.players)
        assert not any(table.is_bye for tables in field.rounds[1:] for table in tables)
        ranked = [each.entrant for each in KNOCKOUT.standings(field)]
        assert ranked[: len(final.players)] == sorted(final.players)


@pytest.mark.parametrize("places", [(1, 1), None])
def test_a_level_or_void_knockout_table_goes_to_the_better_seed(places):
    field = field_of(4, 2, rounds=[[Table((4, 1), True, places), Table((2, 3), True, (2, 1))]])
    assert KNOCKOUT.contenders(field) == [1, 3]


def test_in_a_league_of_pairs_everyone_meets_everyone_once():
    for entrants in range(3, 26):
        assert set(meetings(played(LEAGUE, field_of(entrants, 2)))) == {1}


def test_in_a_league_of_fours_everyone_meets_everyone_and_nobody_much_more():
    for entrants in range(3, 41):
        field = played(LEAGUE, field_of(entrants, 4))
        assert 1 <= min(meetings(field)) <= max(meetings(field)) <= (5 if entrants <= 10 else 3)
        assert abs(len(field.rounds) - LEAGUE.usual_length(entrants, 4)) <= 2 + entrants // 10


def test_a_bye_in_place_of_a_match_costs_no_tie_break():
    """The first two seeds end level, and only one of them met the player who was then removed."""
    field = field_of(4, 2)

    def first_two_draw(players, random):
        return (1, 1) if set(players) == {1, 2} else by_seed(players, random)

    field = one_more(LEAGUE, field, None, first_two_draw)
    field = played(LEAGUE, replace(field, away={4}, removed={4}), first_two_draw)
    first, second, *_ = LEAGUE.standings(field)
    assert replace(first, entrant=2) == second


def test_an_opponent_who_drops_out_of_a_swiss_counts_as_drawing_the_rest():
    rounds = [
        [Table((1, 2), True, (1, 2)), Table((3, 4), True, (1, 2))],
        [Table((1, 3), True, (1, 1)), Table((4,), True)],
    ]
    opposition = {e.entrant: e.opposition for e in field_of(4, 2, rounds=rounds).by_points()}
    average = (1500 + 500 + 1500 + 1000) / 4
    assert (opposition[1], opposition[4]) == (500 + 1500, 1500 + average)
