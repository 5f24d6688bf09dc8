import hashlib
import hmac

from games.rules.shuffle import Shuffle, commitment

SECRET, SEEDS = bytes(range(32)), [b"a" * 32, b"b" * 32]


def by_the_book(items, label):
    key = hashlib.sha256(SECRET + SEEDS[0] + SEEDS[1]).digest()
    weights = [hmac.new(key, f"{label}:{i}".encode(), "sha256").digest() for i in range(len(items))]
    return [item for _, item in sorted(zip(weights, items, strict=True))]


def test_the_commitment_is_the_hash_of_the_secret():
    assert commitment(SECRET) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def test_seats_are_the_joiners_shuffled():
    assert Shuffle.of(SECRET, SEEDS).seated("abcdef") == by_the_book("abcdef", "seats")


def test_a_deal_goes_one_card_at_a_time_from_a_seat_that_moves_round():
    pack = ["3o", "10c", "1e", "2o", "12b", "7c", "4e"]
    cards = by_the_book(["10c", "12b", "1e", "2o", "3o", "4e", "7c"], 2)
    assert Shuffle.of(SECRET, SEEDS).deal(2, pack, 3) == [cards[2::3], cards[0::3], cards[1::3]]
