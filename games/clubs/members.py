"""Joining and leaving a club, and what its admins do about members."""

from django.db.models import Case, Exists, OuterRef, QuerySet, When

from accounts.models import User
from games.clubs.access import changing, opens, require_admin, require_owner
from games.clubs.models import ADMINS, MEMBERS, Club, Member, Role
from games.ladders.models import Section, Standing
from games.ladders.ranking import RANK_ORDER
from games.lobby import seating
from games.matches.commands import perform
from games.matches.models import Status
from games.notifications import news
from games.notifications.models import News
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop
from games.site import limits
from games.site.refusals import ConflictError, ForbiddenError, NotFoundError
from games.tournaments import entering, organising
from games.tournaments.models import State


def seen_by(club: Club, member: User) -> QuerySet[Member]:
    """Lists requests first, then the owner, the admins, the members and the banned."""
    rows = club.members.all() if club.role_of(member.pk) in ADMINS else club.members.admitted()
    order = Case(*(When(role=role, then=n) for n, role in enumerate((Role.ASKING, *Role))))
    return rows.select_related("user").order_by(order, "user__name_key")


def join(club: Club, user: User, code: str = "") -> None:
    """Joins, or asks to where that is needed. The club's link lets in anyone who is not banned."""
    with changing(club):
        role, welcome = club.role_of(user.pk), club.entry == Club.Entry.OPEN or opens(club, code)
        if role == Role.BANNED or club.closed_at:
            raise ForbiddenError(gettext_noop("you cannot join this club"))
        if role in MEMBERS or (role and not welcome):
            return
        if not role and club.members.exclude(role=Role.BANNED).count() >= limits.CLUB_MEMBERS:
            raise ConflictError(gettext_noop("the club is full"))
        limits.spend("entry", user)
        role = Role.MEMBER if welcome else Role.ASKING
        club.members.update_or_create(user=user, defaults={"role": role})
        if not welcome:
            admins = club.members.filter(role__in=ADMINS).select_related("user")
            news.tell([each.user for each in admins], club, News.ASKING, sender=user, by_mail=True)
        _find_an_owner(club)


def leave(club: Club, user: User) -> None:
    with changing(club):
        club.members.filter(user=user).exclude(role=Role.BANNED).delete()
        _find_an_owner(club)
    remove_from_play(club, user, State.AWAY)


def set_role(club: Club, by: User, user: User, role: str) -> None:
    """Admits, promotes, demotes or bans. To name another owner is to become an admin."""
    if role not in (*MEMBERS, Role.BANNED):
        template = gettext_noop("a role must be one of: %(all)s")
        raise MalformedError(template, all=", ".join((*MEMBERS, Role.BANNED)))
    banned = []
    with changing(club):
        member = _member_to_manage(club, by, user)
        was = member.role
        if was == role:
            return
        if was == Role.BANNED:  # they have not asked to be let in
            raise ConflictError(gettext_noop("lift the ban first"))
        if role in ADMINS:
            require_owner(club, by)
            if user.is_guest or not User.objects.filter(pk=user.pk, is_active=True).exists():
                raise ConflictError(gettext_noop("only a full account can help to run a club"))
        if role == Role.OWNER:
            club.members.filter(user=by).update(role=Role.ADMIN)
        member.role = role
        member.save()
        if role == Role.BANNED:
            _tell_of_parting(club, user, was)
            banned = [user, *_ban_their_account(club, user)]
        else:
            told = News.LET_IN if was == Role.ASKING else role
            news.tell([user], club, told, by_mail=told in (News.LET_IN, News.OWNER))
    for each in banned:
        remove_from_play(club, each, State.REMOVED)


def _ban_their_account(club: Club, guest: User) -> list[User]:
    """Bans the account that a guest has signed in to, since a ban must follow the person."""
    account = User.objects.filter(pk=guest.pk).values("merged_into")
    found = list(club.members.filter(user__in=account, role__in=[Role.MEMBER, Role.ASKING]))
    for member in found:
        _tell_of_parting(club, member.user, member.role)
        member.role = Role.BANNED
        member.save()
    return [member.user for member in found]


def remove(club: Club, by: User, user: User) -> None:
    """Removes a member, turns a request down, or lifts a ban."""
    with changing(club):
        member = _member_to_manage(club, by, user)
        member.delete()
        _tell_of_parting(club, user, member.role)
    if member.role in MEMBERS:
        remove_from_play(club, user, State.REMOVED)


def step_down(user: User) -> None:
    """Hands on the clubs of an account that can no longer run them.

    Each is locked whatever the role there, since it may be changing hands at this moment.
    """
    user.memberships.filter(role=Role.ASKING).delete()
    for club in Club.objects.of(user.pk):
        with changing(club):
            if club.members.filter(user=user, role=Role.OWNER).update(role=Role.MEMBER):
                _find_an_owner(club, but=user)
    find_owners()


def step_up(user: User) -> None:
    """Looks again for owners of an account's clubs, now that it can run one."""
    for club in Club.objects.of(user.pk):
        with changing(club):
            _find_an_owner(club)


def find_owners() -> None:
    """Finds an owner for every club that has lost its own, and has a member who could take over."""
    able = _able().filter(club=OuterRef("pk"))
    for club in Club.objects.filter(Exists(able), ~Exists(able.filter(role=Role.OWNER))):
        with changing(club):
            _find_an_owner(club)


def remove_from_play(club: Club, user: User, state: State) -> None:
    """Takes a former member out of the club's tournaments and open tables. Matches in play go on.

    It locks each of them, whoever has entered, so it also finds a join that raced with the parting.
    Call it outside any transaction.
    """
    for tournament in club.tournaments.unfinished():
        entering.stand_down(tournament, user, state)
    organising.step_down(user, club)
    clear_open_tables(club)


def clear_open_tables(club: Club) -> None:
    """Frees the seats of all who are not members."""
    for match_id in list(club.matches.filter(status=Status.OPEN).values_list("pk", flat=True)):
        perform(match_id, seating.unseat_unwelcome)


def _tell_of_parting(club: Club, user: User, was: str) -> None:
    if was != Role.BANNED:
        news.tell([user], club, News.REFUSED if was == Role.ASKING else News.PUT_OUT)


def _member_to_manage(club: Club, by: User, user: User) -> Member:
    require_admin(club, by)
    if (member := club.members.filter(user=user).first()) is None:
        raise NotFoundError(gettext_noop("nobody of that name is in this club"))
    if user == by:
        raise ConflictError(gettext_noop("you cannot do that to yourself"))
    if member.role in ADMINS:
        require_owner(club, by)
    return member


def _able() -> QuerySet[Member]:
    """Gives the members who could run their club."""
    return Member.objects.admitted().filter(user__is_active=True, user__is_guest=False)


def _find_an_owner(club: Club, but: User | None = None) -> None:
    """Gives a club with no able owner to its oldest admin, or else its oldest member."""
    if _able().filter(club=club, role=Role.OWNER).exists():
        return
    admins_first = Case(When(role=Role.ADMIN, then=0), default=1)
    if heir := _able().filter(club=club).exclude(user=but).order_by(admins_first, "pk").first():
        club.members.filter(role=Role.OWNER).update(role=Role.MEMBER)
        heir.role = Role.OWNER
        heir.save()
        news.tell([heir.user], club, News.OWNER, by_mail=True)


def on_ladder(club: Club, game: str, season: str) -> QuerySet[Standing]:
    """Gives the members' standings, best first, with the provisional after the ranked."""
    shown = Standing.objects.filter(ladder__game=game, ladder__season=season, user__in=club.people)
    return (
        shown.exclude(section=Section.HIDDEN)
        .select_related("user", "ladder")
        .order_by(Case(When(section=Section.RANKED, then=0), default=1), *RANK_ORDER)
    )
