from games.players import guests, vacation
from games.site.worker import Job


def jobs() -> list[Job]:
    return [Job("vacations", [vacation.hold_clocks], every=2)]


TIDYING = [guests.clear_an_idle_one]
