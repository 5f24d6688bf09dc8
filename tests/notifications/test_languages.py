import json

import pytest
from django.test import Client


@pytest.mark.parametrize(
    ("language", "page", "script", "refusal", "subject"),
    [
        ("es", "El borracho", "Destapar", "esa partida no existe", "Te toca en Presidente"),
        ("ru", "Пьяница: правила", "Открыть", "такой партии нет", "Президент: ваш ход"),
    ],
)
def test_a_reader_is_addressed_in_their_language(
    slow_match, mailbox, time, language, page, script, refusal, subject
):
    browser = Client(headers={"Accept-Language": language})
    assert page in browser.get("/rules/drunkard/").text
    assert f'"Flip": {json.dumps(script)}' in browser.get(f"/static/i18n/{language}.js").text
    assert browser.get("/api/v1/matches/nosuchid").json()["error"]["message"] == refusal

    _, seat = slow_match(language=language)
    time.passes(minutes=1)
    assert mailbox.subjects_for(seat.user) == [subject]
