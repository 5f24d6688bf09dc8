"""A finding in a sentence, for the staff's page and for the command."""

from django.utils.translation import gettext_lazy as _

from games.fair_play.models import Finding
from games.fair_play.signs import Sign
from games.site.figures import percent

_SENTENCES = {
    Sign.SOFT_PLAY: _(
        "When able to play, %(helper)s passed on the cards of %(gainer)s %(passes)s times in "
        "%(chances)s (%(share)s), and on anyone else's %(other_passes)s times in %(other_chances)s "
        "(%(other_share)s). Matches together: %(shared)s."
    ),
    Sign.LEAVING: _(
        "%(helper)s left early, and %(gainer)s won, in %(times)s of their %(shared)s matches "
        "together."
    ),
    Sign.THROWING: _(
        "%(helper)s passed up nearly every chance to play, and %(gainer)s won, in %(times)s of "
        "their %(shared)s matches together."
    ),
    Sign.SAME_DEVICE: _(
        "%(helper)s and %(gainer)s have signed in with the same browser, and %(gainer)s finished "
        "above in %(times)s of %(shared)s rated matches together. Families share devices, so this "
        "alone shows nothing."
    ),
}
_ELSEWHERE = _(
    "In matches without %(gainer)s, %(helper)s did so in %(other_times)s of %(other_matches)s."
)
_NOWHERE_ELSE = _("%(helper)s has no match without %(gainer)s.")


def sentence_of(finding: Finding) -> str:
    figures = finding.figures
    values = {"helper": finding.helper.local_name, "gainer": finding.gainer.local_name, **figures}
    if finding.sign == Sign.SOFT_PLAY:
        values["share"] = percent(100 * figures["passes"] / figures["chances"])
        values["other_share"] = percent(100 * figures["other_passes"] / figures["other_chances"])
    said = [_SENTENCES[Sign(finding.sign)]]
    if "other_matches" in figures:
        said.append(_ELSEWHERE if figures["other_matches"] else _NOWHERE_ELSE)
    return " ".join(each % values for each in said)
