import asyncio
from collections import Counter
from unittest.mock import AsyncMock, patch

import pytest

from games.site import limits
from games.site.sockets.allowance import Allowance
from games.site.sockets.caller import Caller


@pytest.mark.parametrize(("limited", "pauses"), [(True, [1 / 30] * 2), (False, [])])
def test_moves_beyond_the_rate_are_slowed_to_it(settings, limited, pauses):
    settings.RATE_LIMITS = limited
    allowance = Allowance(Caller("192.0.2.1", "en"), Counter())

    async def play():
        for _ in range(limits.MESSAGES.times + 2):
            allowance.spend_message()
            await allowance.pace_move()

    with patch("asyncio.sleep", AsyncMock()) as sleep, patch("time.monotonic", lambda: 1):
        asyncio.run(play())
    allowance.give_back()
    assert [call.args[0] for call in sleep.call_args_list] == pauses
