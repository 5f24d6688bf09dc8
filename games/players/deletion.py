"""Deleting an account. Its row stays, nameless, so that others' matches and ratings stay whole."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from accounts.names import deleted_name
from games.lobby.queue_tables import lock_queue
from games.notifications.models import BulkNotice
from games.players import mentions
from games.players.belongings import BELONGINGS
from games.players.withdrawal import require_another_administrator, withdraw
from games.series.models import Series


def delete_account(user: User) -> None:
    """Deletes an account. If cut short, the account has resigned its matches and can ask again."""
    require_another_administrator(user)
    tables = mentions.tables_of(user)  # before it gives up its seats and invitations
    withdraw(user)
    with transaction.atomic():
        # Whoever changes one of these holds it while they wait for the account's row.
        for places in mentions.places_of(user):
            list(places.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        concerns = Q(named_by=user) | Q(regulars__user=user) | Q(hook__connected_by=user)
        series = Series.objects.filter(pk__in=Series.objects.filter(concerns))
        list(series.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        lock_queue()  # before the account's row, which a pairing takes after the ticket
        list(BulkNotice.objects.filter(sender=user).select_for_update().order_by("pk"))  # likewise
        require_another_administrator(user)
        mentions.erase(user, tables)
        _anonymise(user)
        mentions.relabel_staff_log(user)
        for belonging in BELONGINGS:
            belonging.deletion(belonging.of(user))
    withdraw(user)  # from any table that it joined meanwhile
    mentions.redraw(tables)


def _anonymise(user: User) -> None:
    """Resets the row to a new account's values, so that a field added later is cleared too."""
    blank = User(pk=user.pk, username=deleted_name(user.pk), is_active=False)
    blank.deleted_at = timezone.now()
    blank.set_unusable_password()
    blank.save(force_update=True)
    user.refresh_from_db()
