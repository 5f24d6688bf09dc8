"""What waits to be told to a person. Reports lie with the chat that they quote."""

from accounts.belongings import NOT_EXPORTED, Belonging, erase, not_for_guests
from games.moderation.models import Refund

BELONGINGS = [Belonging(Refund, "user", merge=not_for_guests, export=NOT_EXPORTED, deletion=erase)]
