"""What a person has in clubs."""

from django.db.models import F

from accounts.belongings import Belonging, Merge, erase, keep, not_for_guests
from accounts.models import User
from games.clubs import members
from games.clubs.access import changing
from games.clubs.models import ADMINS, Club, Member, Role
from games.tournaments.models import Announcement, State

# Of a guest's role and their account's, the earlier here prevails. A ban follows the person, but
# never leaves a club without those who run it.
_PRECEDENCE = (*ADMINS, Role.BANNED, Role.MEMBER, Role.ASKING)


def _merge_memberships(belonging: Belonging, merge: Merge) -> None:
    guest, account = merge.guest, merge.account
    for club in Club.objects.filter(members__user=guest).order_by("pk"):
        with changing(club):
            if (theirs := club.members.filter(user=guest).first()) is None:
                continue
            like_theirs = {"role": theirs.role, "joined_at": theirs.joined_at}
            own, _ = club.members.get_or_create(user=account, defaults=like_theirs)
            own.role = min(own.role, theirs.role, key=_PRECEDENCE.index)
            own.save()
            if own.role == Role.BANNED:
                theirs.role = Role.BANNED
                theirs.save()
                merge.afterwards(members.remove_from_play, club, guest, State.REMOVED)
                merge.afterwards(members.remove_from_play, club, account, State.REMOVED)
            else:
                merge.afterwards(_leave_unless_entered, club, guest)


def _leave_unless_entered(club: Club, guest: User) -> None:
    """An entry that could not go to the account needs its membership until the end."""
    if not club.tournaments.unfinished().filter(entrants__user=guest).exists():
        members.leave(club, guest)


BELONGINGS = [
    Belonging(
        Club,
        "named_by",
        merge=not_for_guests,
        export={"clubs_named": lambda rows: rows.values("id", "name")},
        deletion=keep,
    ),
    Belonging(
        Club,
        "described_by",
        merge=not_for_guests,
        export={"clubs_described": lambda rows: rows.values("id", "description")},
        deletion=keep,
    ),
    Belonging(
        Member,
        "user",
        merge=_merge_memberships,
        export={
            "clubs": lambda rows: rows.values("club", "role", "joined_at", name=F("club__name"))
        },
        deletion=erase,
    ),
    Belonging(
        Announcement,
        "author",
        merge=not_for_guests,
        export={
            "announcements": lambda rows: rows.values("club", "tournament", "text", "created_at")
        },
        deletion=erase,
    ),
]
