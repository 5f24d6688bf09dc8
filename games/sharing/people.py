from accounts.belongings import Belonging, erase, move
from games.sharing.models import SharedPosition

BELONGINGS = [
    Belonging(
        SharedPosition,
        "author",
        merge=move(),
        export={"shared_positions": lambda rows: rows.values("id", "seq", "caption", "created_at")},
        deletion=erase,
    ),
]
