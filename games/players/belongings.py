"""All that belongs to a person. A guest's merge, an export and a deletion each walk this list.

A feature adds to it in its own `people.py`. A test fails on any foreign key to `User` that is
missing.
"""

from games.chat import people as chat
from games.clubs import people as clubs
from games.daily import people as daily
from games.ladders import people as ladders
from games.lobby import people as lobby
from games.notifications import people as notifications
from games.players import people as membership
from games.tournaments import people as tournaments

# In the order in which locks are taken. Seats follow their entries, and chat follows its seat.
BELONGINGS = [
    *clubs.BELONGINGS,
    *tournaments.BELONGINGS,
    *lobby.BELONGINGS,
    *chat.BELONGINGS,
    *notifications.BELONGINGS,
    *ladders.BELONGINGS,
    *membership.BELONGINGS,
    *daily.BELONGINGS,
]
