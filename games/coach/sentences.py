"""The coach's reasons in the reader's language. Each sentence says only what its facts hold."""

from collections.abc import Callable, Sequence

from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.bots.president.themes import theme_of
from games.rules.events import Json
from games.site.cards import cards_name

# Each theme's name, and the rule of thumb that the rules page gives for it.
ADVICE = {
    "lead_low": (
        _("Lead your low cards"),
        _("A low card will hardly ever go on someone else's, so use the lead to be rid of it."),
    ),
    "keep_sets": (
        _("Keep your sets"),
        _("A pair goes in one turn, and is harder to beat than a single card."),
    ),
    "shed": (
        _("Take a cheap chance"),
        _("When a lone or middling card fits the trick, play it: you may not get another chance."),
    ),
    "save_high_cards": (
        _("Save your high cards"),
        _("Beat a trick as cheaply as you can. Passing is better than spending a card in vain."),
    ),
    "top_card": (
        _("Keep the top card"),
        _("It takes any trick, so keep it for the moment when you most need the lead."),
    ),
    "take_the_lead": (
        _("Take the lead"),
        _("Count the high cards. When nothing is left above yours, it buys you the next lead."),
    ),
    "split_a_set": (
        _("Split a set when it pays"),
        _("Two high cards played apart can take two tricks, and together only one."),
    ),
    "plan_the_order": (
        _("Plan the order"),
        _("Lead what you can win back. Your last card need not win, so it can be your worst."),
    ),
    "block": (
        _("Block a short hand"),
        _("Against a player with one card, lead sets, and play your single cards high."),
    ),
    "go_out": (
        _("See the way out"),
        _("With two plays left, first make the one that nobody can beat."),
    ),
    "exchange": (
        _("Give back wisely"),
        _("Give back low cards that stand alone, and keep your sets whole."),
    ),
}


def theme_name(theme: str) -> str:
    return str(ADVICE[theme][0]) if theme in ADVICE else gettext("Other")


def explained(why: Json) -> Json:
    """Gives the `theme` and the `reason` of some stored facts."""
    named = {
        name: cards_name([value] if isinstance(value, str) else value)
        for name, value in why.items()
        if name != "case" and isinstance(value, Sequence)
    }
    sentences = [_SENTENCES[why["case"]](why)]
    if why.get("forced"):
        sentences = [_sure_win(why)] if why["case"] == "other" else [*sentences, _sure_win(why)]
    reason = " ".join(capfirst(each % (why | named)) for each in sentences)
    return {"theme": theme_of(why), "reason": reason}


def _sure_win(why: Json) -> str:
    if not why["better"]:
        return gettext("After a pass you are the next to go out, however the others play.")
    return gettext("After %(better)s you are the next to go out, however the others play.")


def _other(why: Json) -> str:
    if not why["better"]:
        return gettext("Passing tends to work out better here, for no one simple reason.")
    return gettext("Choosing %(better)s tends to work out better here, for no one simple reason.")


def _out_likely(why: Json) -> str:
    return ngettext(
        "%(beaters)s unseen card could beat %(better)s. If none does, you go out with %(rest)s.",
        "%(beaters)s unseen cards could beat %(better)s. If none does, you go out with %(rest)s.",
        why["beaters"],
    )


def _block_with_set(why: Json) -> str:
    return ngettext(
        "A rival has only %(held)s card left, too few for a set that beats %(better)s.",
        "A rival has only %(held)s cards left, too few for a set that beats %(better)s.",
        why["held"],
    )


def _block_high(why: Json) -> str:
    return ngettext(
        "A rival with %(held)s card could go out on this trick, and %(better)s makes that harder.",
        "A rival with %(held)s cards could go out on this trick, and %(better)s makes that harder.",
        why["held"],
    )


def _take_lead(why: Json) -> str:
    if not why["beaters"]:
        return gettext("Nobody can beat %(better)s, so you get the lead, and can shed %(lowest)s.")
    return ngettext(
        "Only %(beaters)s unseen card could beat %(better)s. The lead lets you shed %(lowest)s.",
        "Only %(beaters)s unseen cards could beat %(better)s. The lead lets you shed %(lowest)s.",
        why["beaters"],
    )


def _shed(why: Json) -> str:
    return ngettext(
        "A pass gives up the chance to be rid of %(better)s, which would leave you %(left)s card.",
        "A pass gives up the chance to be rid of %(better)s, which would leave you %(left)s cards.",
        why["left"],
    )


def _save_high(why: Json) -> str:
    return ngettext(
        "Keep %(worse)s for a later trick: you still hold %(lower)s lower card.",
        "Keep %(worse)s for a later trick: you still hold %(lower)s lower cards.",
        why["lower"],
    )


def _save_until_safe(why: Json) -> str:
    return ngettext(
        "%(beaters)s unseen card could beat %(worse)s, so wait for a better moment.",
        "%(beaters)s unseen cards could beat %(worse)s, so wait for a better moment.",
        why["beaters"],
    )


def _always(sentence: object) -> Callable[[Json], str]:
    return lambda why: str(sentence)


_SENTENCES: dict[str, Callable[[Json], str]] = {
    "other": _other,
    "only_move": _always(_("It is the only move that you have.")),
    "out_now": _always(_("You go out at once with %(better)s.")),
    "out_next": _always(
        _("Nobody can beat %(better)s, so you take the trick, and go out with %(rest)s.")
    ),
    "out_likely": _out_likely,
    "block_with_set": _block_with_set,
    "block_with_single": _always(
        _("A rival has two cards, which may be a pair: %(worse)s could let them go out at once.")
    ),
    "block_high": _block_high,
    "keep_top_card": _always(
        _("Keep %(card)s: it will take any later trick, and you still have to shed %(lowest)s.")
    ),
    "take_lead": _take_lead,
    "keep_set": _always(_("Playing %(worse)s splits %(set)s, which you could shed in one turn.")),
    "split_set": _always(_("Split %(set)s: played apart, they give you more chances at a trick.")),
    "shed": _shed,
    "lead_low": _always(
        _("Use the lead to shed %(better)s: later it is harder to play than %(worse)s.")
    ),
    "cheaper": _always(_("It is enough to play %(better)s, and that saves %(worse)s for later.")),
    "save_until_safe": _save_until_safe,
    "save_high": _save_high,
    "way_back": _always(_("Lead %(better)s, since you hold %(back)s to win the lead back.")),
    "worst_last": _always(
        _("Your last play need not take a trick, so %(worse)s can wait: lead %(better)s first.")
    ),
    "give_no_set": _always(_("Giving back %(worse)s breaks up %(set)s. Give %(better)s instead.")),
    "give_low": _always(_("Keep %(card)s, and give back something lower: %(low)s.")),
}
