"""Choosing house rules, saving them, and reading them before sitting down."""

import re
from html import unescape

import pytest

from accounts.models import ApiToken
from games.clubs import running
from games.clubs.models import Member
from games.house_rules import rule_sets
from games.house_rules.models import RuleSet
from games.lobby.tables import TablePlan, open_table
from games.matches.models import Match
from games.players.deletion import delete_account
from games.players.export import account_of
from games.rules import GAMES
from games.rules.president import PRESIDENT
from games.series.rematches import rematch
from games.site import limits
from tests.play import person, play_until, start_match

pytestmark = pytest.mark.django_db

FORM = {"seats": 4, "bots": 0, "turn_seconds": 60}
SKIPS = {"equal": "skips"}


@pytest.fixture
def ana(time, client):
    """Signed in."""
    client.force_login(user := person("ana"))
    return user


def opened(client, game="president", **fields):
    response = client.post(f"/play/?game={game}", FORM | fields)
    return Match.objects.get(pk=response.url.split("/")[2])


def test_each_named_set_opens_its_table_whatever_the_hidden_fields_hold(ana, client):
    for game in GAMES.values():
        for preset in game.presets:
            match = opened(client, game.name, rules=preset.name, option_pack="7", save_as="x")
            assert match.house_rules == preset.options
    assert opened(client, rules="usual", option_equal="skips").house_rules == {}
    assert not RuleSet.objects.exists()


def test_own_rules_are_saved_offered_again_and_deleted(ana, client):
    opened(client, rules="own", option_equal="skips", save_as=" <b>At  home ")
    saved = ana.rule_sets.get()
    assert "&lt;b&gt;At home" in client.get("/play/").text
    assert "At home" not in client.get("/play/?game=drunkard").text
    assert opened(client, rules=f"saved-{saved.pk}").house_rules == SKIPS
    assert "is deleted" in client.post(f"/rule-sets/{saved.pk}/delete/", follow=True).text
    assert not RuleSet.objects.exists()


def test_another_players_set_can_be_neither_used_nor_deleted(ana, client):
    theirs = rule_sets.save(person("boris"), PRESIDENT, "Ours", SKIPS)
    assert "valid choice" in client.post("/play/", FORM | {"rules": f"saved-{theirs.pk}"}).text
    assert "no such set" in client.post(f"/rule-sets/{theirs.pk}/delete/", follow=True).text
    assert RuleSet.objects.exists()


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"option_twos": "wild"}, "Twos: Choose one of these: High / Low."),
        ({"rules": "skips", "rated": "on"}, "default house rules, “An equal rank” included"),
        ({"rules": "own", "save_as": "Nothing"}, "at least one house rule"),
    ],
)
def test_rules_that_cannot_be_are_refused_by_name(ana, client, fields, words):
    assert words in client.post("/play/", FORM | fields).text
    assert not Match.objects.exists()


def test_the_api_lists_saves_replaces_limits_and_deletes(client, monkeypatch):
    monkeypatch.setattr(limits, "RULE_SETS", 1)
    headers = {"Authorization": f"Bearer {ApiToken.objects.issue(person('ana'), 'test')}"}

    def call(method, route="/me/rule-sets", body=""):
        send = getattr(client, method)
        return send(f"/api/v1{route}", body, content_type="application/json", headers=headers)

    president = call("get", "/games").json()["games"][0]
    assert president["options"]["equal"]["enum"] == ["no", "allowed", "skips", None]
    body = {"game": "president", "name": "Ours", "options": president["sets"][0]["options"]}
    saved = call("post", body=body).json()
    replaced = call("post", body=body | {"options": {"twos": "low"}}).json()
    assert call("get").json() == {"rule_sets": [saved | {"options": {"twos": "low"}}]}
    for change, status in [
        ({"name": "More"}, 409),
        ({"name": "\0"}, 400),
        ({"game": "chess"}, 400),
        ({"options": {"hands": 1, "goal": 1}}, 400),
    ]:
        assert call("post", body=body | change).status_code == status
    ids = [10**30, replaced["id"], replaced["id"]]
    assert [call("delete", f"/me/rule-sets/{n}").status_code for n in ids] == [404, 204, 404]
    assert '"highest_cuts"' in client.get("/api/v1/openapi.json").text


def test_saved_sets_are_exported_and_go_with_the_account_or_by_the_staff(admin_client):
    ana = person("ana")
    first, _ = (rule_sets.save(ana, PRESIDENT, name, SKIPS) for name in ("One", "Two"))
    assert [each["options"] for each in account_of(ana)["rule_sets"]] == [SKIPS, SKIPS]
    action = {"action": "remove", "_selected_action": first.pk, "confirmed": "yes"}
    assert "Two" in admin_client.post("/admin/games/ruleset/", action, follow=True).text
    assert RuleSet.objects.get().name == "Two"
    delete_account(ana)
    assert not RuleSet.objects.exists()


def test_a_table_shows_only_what_differs_and_links_to_its_own_rules(client):
    options = {"passing": "final", "top_card": "5o", "revolution": True, "twos": "high"}
    page = client.get(start_match(people=1, seats=3, options=options).match.get_absolute_url()).text
    assert "A pass: Lasts the whole trick" in page
    assert "Twos:" not in page
    [address] = set(re.findall(r'href="(/rules/president/\?[^"]+)"', page))
    rules = client.get(unescape(address))
    assert [rule.option.name for rule in rules.context["differences"]] == [*options][:3]
    assert "<h2>The five of golds</h2>" in rules.text
    assert "Passing does not put you out" not in rules.text


def test_the_rules_of_a_shedding_table_turn_winning_round(client):
    page = client.get("/rules/drunkard/?aim=shed&face_down=0").text
    assert "The first to be rid of every card wins" in page
    assert "Each flips one more card" in page
    assert "drunk the fortune away" not in page


@pytest.mark.parametrize(
    ("query", "words"), [("equal=1", "Equal must be one of: no"), ("seats=x", "2 to 10 players")]
)
def test_the_rules_page_names_what_is_wrong_with_its_address(client, query, words):
    response = client.get(f"/rules/president/?{query}")
    assert (response.status_code, words in response.text) == (400, True)


def test_a_rematch_keeps_the_house_rules():
    table = play_until(start_match(options=SKIPS | {"hands": 1}))
    assert rematch(table.users[0], table.match.pk).match.house_rules == SKIPS | {"hands": 1}


def test_a_name_that_is_taken_is_refused_and_the_form_keeps_its_choices(ana, client):
    rule_sets.add(ana, PRESIDENT, "Ours", SKIPS)
    page = client.post("/play/", FORM | {"rules": "own", "option_twos": "low", "save_as": " Ours"})
    assert "Other rules are saved as “Ours”" in page.text
    assert page.context["form"]["option_twos"].value() == "low"
    assert (RuleSet.objects.get().options, Match.objects.count()) == (SKIPS, 0)
    assert opened(client, rules="own", option_equal="skips", save_as="Ours").house_rules == SKIPS


def test_a_saved_set_is_edited_and_renamed_but_never_over_another(ana, client):
    saved, _ = (rule_sets.add(ana, PRESIDENT, name, SKIPS) for name in ("Ours", "Theirs"))
    address = f"/rule-sets/{saved.pk}/"
    assert '<option value="skips" selected>' in client.get(address).text
    assert "Other rules" in client.post(address, {"save_as": "Theirs", "option_twos": "low"}).text
    answer = client.post(f"{address}?next=//example.org", {"save_as": "New", "option_twos": "low"})
    assert answer.url == "/play/?game=president"
    assert dict(ana.rule_sets.values_list("name", "options")) == {
        "New": {"twos": "low"},
        "Theirs": SKIPS,
    }


def test_only_its_owner_or_an_admin_of_its_club_edits_a_set(ana, client):
    club = running.create(person("boris"), name="Peña", description="", entry="open")
    member = Member.objects.create(club=club, user=ana, role="member")
    his, clubs = (rule_sets.add(each, PRESIDENT, "Ours", SKIPS) for each in (person("boris"), club))

    def status(saved):
        return client.post(
            f"/rule-sets/{saved.pk}/", {"save_as": "New", "option_twos": "low"}
        ).status_code

    assert (status(his), status(clubs)) == (404, 404)
    Member.objects.filter(pk=member.pk).update(role="admin")
    assert (status(his), status(clubs)) == (404, 302)
    assert club.rule_sets.get().name == "New"


@pytest.mark.parametrize(
    "plan",
    [
        {"turn_seconds": 14400, "night_pause": True, "options": {"revolution": True, "hands": 5}},
        {"turn_seconds": 86400, "bank_seconds": 259200, "options": SKIPS | {"hands": 1}},
        {"seats": 4, "bots": ["hard"] * 2, "tracker": True},
        {"seats": 3, "rated": True, "turn_seconds": 30},
        {"game": "drunkard", "options": {"aim": "shed"}},
    ],
)
def test_other_settings_start_from_the_table_that_a_challenge_would_open(ana, client, plan):
    last = open_table(ana, TablePlan(**{"game": "president", "seats": 2, "private": True} | plan))
    address = client.post(
        "/friends/challenge/", {"invite": person("boris").username, "change": ""}
    ).url
    form = client.get(address).context["form"]
    sent = {field.name: field.value() for field in form if field.value() not in (None, False)}
    sent["bots"] = form["bots"].value()
    again = Match.objects.get(pk=client.post(address, sent).url.split("/")[2])
    for name in (
        "size",
        "house_rules",
        "turn_seconds",
        "bank_seconds",
        "night_pause",
        "rated",
        "tracker",
        "private",
    ):
        assert getattr(again, name) == getattr(last.match, name), name
    assert list(again.seats.exclude(bot="").values_list("bot", flat=True)) == plan.get("bots", [])


def test_an_address_fills_the_form_only_with_what_it_offers(ana, client):
    form = client.get("/play/?game=drunkard&rules=skips&seats=x&turn_seconds=15&private").context[
        "form"
    ]
    assert form.initial == {"turn_seconds": "15", "private": True}
