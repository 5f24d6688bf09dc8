"""Who is established on a ladder, and against whom a rating may rise without limit.

Accounts are free to make, so a rank takes matches with those who already have one.
"""

from collections.abc import Sequence

from django.utils.translation import gettext, ngettext

from games.ladders.models import MATCHES_FOR_A_RANK, Ladder, Standing

WITH_ESTABLISHED = 3  # of the matches for a rank
FOUNDERS = 6  # until a ladder has so many established players, any opponent will do
LIMITED_GAIN = 50  # from all matches without a rival who counts, their losses taken off


def founders_of(all_time: Ladder) -> int:
    """Counts the established players, but no further than matters."""
    return Standing.objects.filter(ladder=all_time, established=True)[:FOUNDERS].count()


def rivals_who_count(own: Standing, others: Sequence[Standing]) -> set[int]:
    """Picks the established opponents against whom a player may gain without limit.

    Someone who has met only one established player has that one for a `sponsor`, and is taken for
    the same person. Otherwise a player could establish second accounts, and trade wins with them.
    """
    met = {each.sponsor or each.user_id for each in others if each.established}
    return met - {own.user_id, own.sponsor or own.user_id}


def note_played(own: Standing, *, with_established: bool, rivals: set[int]) -> None:
    """Counts a match whose opening the player stayed through, with these `rivals_who_count`."""
    if len(rivals) == 1 and not (own.played_with_established or own.established):
        [own.sponsor] = rivals
    elif rivals:
        own.sponsor = None
    own.played += 1
    own.played_with_established += with_established
    if own.played >= MATCHES_FOR_A_RANK and own.played_with_established >= WITH_ESTABLISHED:
        own.established = True


def still_needed(standing: Standing | None, in_season: Standing | None = None) -> str:
    """Says what a player lacks for a rank of all time, or else for one in the season, if any."""
    played = standing.played if standing else 0
    matches, with_established = MATCHES_FOR_A_RANK - played, 0
    if standing and not standing.established and founders_of(standing.ladder) >= FOUNDERS:
        with_established = WITH_ESTABLISHED - standing.played_with_established
    if with_established >= max(matches, 1):
        words = ngettext(
            "A rank takes %(count)s more rated match with an established player.",
            "A rank takes %(count)s more rated matches with an established player.",
            with_established,
        )
        return words % {"count": with_established}
    if with_established > 0:
        words = ngettext(
            "A rank takes %(count)s more rated match, %(some)s of them with an established player.",
            "A rank takes %(count)s more rated matches, %(some)s of them with an established player.",  # noqa: E501
            matches,
        )
        return words % {"count": matches, "some": with_established}
    if matches > 0:
        words = ngettext(
            "A rank takes %(count)s more rated match.",
            "A rank takes %(count)s more rated matches.",
            matches,
        )
        return words % {"count": matches}
    if in_season and (matches := MATCHES_FOR_A_RANK - in_season.played) > 0:
        words = ngettext(
            "A rank in this season takes %(count)s more rated match.",
            "A rank in this season takes %(count)s more rated matches.",
            matches,
        )
        return words % {"count": matches}
    return ""


def limit_in_words() -> str:
    words = gettext(
        "Matches with no other established player can raise a rating by %(most)s in all. The same "
        "goes for matches between a player and those who have met no other established one."
    )
    return words % {"most": LIMITED_GAIN}
