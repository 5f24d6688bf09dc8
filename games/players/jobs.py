from games.players import guests

TIDYING = [guests.clear_an_idle_one]
