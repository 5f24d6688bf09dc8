from games.rules.president import PRESIDENT
from games.rules.progress import Progress
from tests.rules.positions import event


def progress_after(seats, *steps):
    return Progress(PRESIDENT.start(seats)).after_all(map(event, steps))


def test_a_move_ends_its_turn_even_when_the_same_seat_acts_next():
    assert progress_after(2, "3o 2o | 4c").turns == {0: 1}
    assert progress_after(2, "3o 2o | 4c", "0 2o").turns == {0: 3}


def test_a_leave_ends_nobodys_turn():
    assert progress_after(4, "3o | 4o | 5o | 6o", "0 leave", "1 leave").turns == {0: 1}


def test_one_gift_leaves_the_other_givers_turn_as_it_was():
    steps = ("3o | 4o | 5o | 6o", "0 3o", "1 4o", "2 5o", "3c | 4c | 5c | 6c 7c")
    before = progress_after(4, *steps)
    assert progress_after(4, *steps, "1 give 4c").turns == {0: before.seq}
