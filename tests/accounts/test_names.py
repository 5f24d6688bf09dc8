import pytest
from django.contrib.auth import get_user
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command

from accounts.adapter import AccountAdapter
from accounts.models import User
from accounts.names import name_key
from tests.browser.pages import PASSWORD

SAME_NAMES = [
    ("Ana", "aNA"),
    ("Íñigo", "íÑIGO"),
    ("Борис", "бОРИС"),
    ("José", "Jose\N{COMBINING ACUTE ACCENT}"),
    ("Ana", "\N{FULLWIDTH LATIN CAPITAL LETTER A}na"),
    ("Paco", "Расо"),
    ("ВЕРА", "BEPA"),
    ("KOTA", "ΚΟΤΑ"),
    ("boris", "bor\N{LATIN SMALL LETTER DOTLESS I}s"),
]


@pytest.mark.parametrize("name", ["Íñigo", "Пётр_7", "ana.m-2", "美咲", "Вера"])
def test_a_name_is_kept_as_it_was_typed(sign_up, client, name):
    sign_up(name)
    assert get_user(client).username == name


@pytest.mark.parametrize(("taken", "wanted"), SAME_NAMES)
def test_a_name_is_taken_in_every_spelling(sign_up, taken, wanted):
    User.objects.create_user(taken)
    assert "That name is taken" in sign_up(wanted).text
    assert User.objects.count() == 1


def test_no_two_russian_letters_count_as_one():
    assert len(set(name_key("абвгдеёжзийклмнопрстуфхцчшщъыьэюя"))) == 33


@pytest.mark.parametrize(("name", "typed"), SAME_NAMES)
def test_any_spelling_signs_in(db, client, name, typed):
    user = User.objects.create_user(name, password=PASSWORD)
    client.post("/accounts/login/", {"login": typed, "password": PASSWORD})
    assert get_user(client) == user


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("\N{CYRILLIC CAPITAL LETTER A}na", "one alphabet"),
        ("B\N{GREEK SMALL LETTER OMICRON}ris", "one alphabet"),
        ("B\N{ARMENIAN SMALL LETTER OH}ris", "one alphabet"),
        ("Ana\N{HANGUL FILLER}", "invisible"),
        ("Bot 1", "with no spaces"),
        ("a", "2 to 24"),
        ("..", "2 to 24"),
        ("ana@example.org", "2 to 24"),
        ("<b>ana</b>", "2 to 24"),
        ("\N{LATIN SMALL LIGATURE FFI}" * 9, "2 to 24"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(sign_up, name, reason):
    assert reason in sign_up(name).context["form"].errors["username"][0]
    assert not User.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_the_loser_of_a_race_for_a_name_is_asked_for_another(sign_up, monkeypatch):
    def rival_gets_in_first(adapter, request):
        User.objects.create_user("ANA")
        return User()

    monkeypatch.setattr(AccountAdapter, "new_user", rival_gets_in_first)
    assert "That name is taken" in sign_up("Ana").text


def test_staff_cannot_make_a_second_spelling_either(db):
    User.objects.create_user("Борис")
    with pytest.raises(ValidationError, match="taken"):
        User(username="борис", password="!").full_clean()
    with pytest.raises(CommandError, match="taken"):
        call_command("createsuperuser", "--noinput", username="борис", email="b@example.org")
