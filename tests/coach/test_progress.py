import pytest
from django.core.management import CommandError, call_command

from games.coach.models import Review
from games.coach.progress import summary_of
from games.players.deletion import delete_account
from games.players.export import account_of
from tests.play import person, play_until, start_match
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")


def reviewed(time, *losses, luck=0.0, bots=("easy",) * 3, **fields):
    """A match of Ana's, with a review in which each decision lost so much."""
    time.passes(minutes=1)
    table = play_until(start_match(people=1, bots=list(bots), options={"hands": 1}))
    findings = [{"kind": "deal", "luck": luck, "hand_number": 1}] + [
        {"kind": "move", "hand_number": 1, "points": 0, "best_points": loss, "mistake": loss > 0.2}
        | {"why": {"case": "keep_set" if loss < 1 else "out_now"}}
        for loss in losses
    ]
    seat = table.match.seats.get(user=person("ana"))
    Review.objects.create(
        seat=seat, status="done", findings=findings, summary=summary_of(findings), **fields
    )
    return seat


def test_progress_adds_up_ones_own_reviews(time):
    first, second = reviewed(time, 0.5, 0.1, 0, luck=0.5), reviewed(time, 0.4, 1.5, luck=-0.2)
    reviewed(time, 9, bots=["easy", "easy", "plain"], asked_by_player=False)
    progress = Visitor("ana").api("get", "/me/progress").json()
    assert progress == {
        "matches": 2,
        "decisions": 5,
        "loss_a_decision": 0.5,
        "loss_margin": None,
        "over_time": [0.2, 0.95],
        "luck": 0.3,
        "themes": [
            {"theme": "go_out", "mistakes": 1, "loss": 1.5},
            {"theme": "keep_sets", "mistakes": 2, "loss": 0.9},
        ],
        "bots": [{"level": "easy", "wins": [first.place, second.place].count(1), "matches": 2}],
        "puzzle_rating": None,
    }
    assert Visitor("boris").api("get", "/me/progress").json()["decisions"] == 0


def test_only_its_owner_sees_it_on_the_profile(time):
    reviewed(time, 0.5)
    assert "too few to be sure of" in Visitor("ana").get("/players/ana/").text
    for loss in (0.3, 0.4, 0.6, 0.7):
        reviewed(time, loss)
    page = Visitor("ana").get("/players/ana/").text
    assert "Keep your sets" in page
    assert "likely between 0.36 and 0.64" in page
    for other in (Visitor("boris"), Visitor()):
        assert 'id="progress"' not in other.get("/players/ana/").text


def test_reviews_are_verified_exported_and_deleted(time):
    reviewed(time, 0.5)
    Review.objects.update(summary={"decisions": 7})
    with pytest.raises(CommandError):
        call_command("verify")
    call_command("verify", repair=True)
    assert Visitor("ana").api("get", "/me/progress").json()["decisions"] == 1
    assert len(account_of(person("ana"))["reviews"]) == 1
    delete_account(person("ana"))
    assert not Review.objects.exists()


def test_a_newcomers_home_leads_to_the_lesson_then_to_easy_bots(time):
    ana = Visitor("ana")
    assert 'class="button primary" href="/lesson/"' in ana.get("/").text
    reviewed(time)
    assert 'class="button primary" name="level" value="easy"' in ana.get("/").text
    for _ in range(2):
        reviewed(time)
    assert "/lesson/" not in ana.get("/").text


def test_a_hands_multiplier_raises_its_luck_but_not_the_loss_a_decision():
    deal = {"kind": "deal", "hand_number": 4, "luck": 1}
    move = {"kind": "move", "hand_number": 4, "points": 0, "best_points": 0.2, "mistake": False}
    summary = summary_of([deal, move])
    assert (summary["loss"], summary["luck"], summary["stakes"]) == (0.1, 1, 4)
