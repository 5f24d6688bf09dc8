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
        "together. Without %(gainer)s, %(helper)s left early in %(other_times)s of "
        "%(other_matches)s."
    ),
    Sign.THROWING: _(
        "%(helper)s passed up nearly every chance to play, and %(gainer)s won, in %(times)s of "
        "their %(shared)s matches together. Without %(gainer)s, %(helper)s played so in "
        "%(other_times)s of %(other_matches)s."
    ),
    Sign.SAME_DEVICE: _(
        "%(helper)s and %(gainer)s have signed in with the same browser, and %(gainer)s finished "
        "above in %(times)s of %(shared)s rated matches together. Families share devices, so this "
        "alone shows nothing."
    ),
}


def sentence_of(finding: Finding) -> str:
    figures = finding.figures
    values = {"helper": finding.helper.local_name, "gainer": finding.gainer.local_name, **figures}
    if finding.sign == Sign.SOFT_PLAY:
        values["share"] = percent(100 * figures["passes"] / figures["chances"])
        values["other_share"] = percent(100 * figures["other_passes"] / figures["other_chances"])
    return _SENTENCES[Sign(finding.sign)] % values
