from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import ApiToken

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_name_is_made_as_sign_up_would_spell_it():
    call_command("token", "Luci\N{COMBINING ACUTE ACCENT}a", "--create", stdout=(out := StringIO()))
    assert ApiToken.objects.find(out.getvalue().strip()).user.username == "Lucía"


def test_one_bad_name_makes_no_token():
    with pytest.raises(CommandError, match="no spaces"):
        call_command("token", "ana", "Bot 1", "--create")
    assert not ApiToken.objects.exists()
