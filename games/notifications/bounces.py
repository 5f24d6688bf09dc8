"""Why a letter did not go, and whether its recipient is to blame.

A refusal's first digits do not say: a spent quota, a closed relay and a refused sender are all
5xx, and the last two come in answer to the recipient's address.
"""

import re
from dataclasses import dataclass
from smtplib import SMTPRecipientsRefused, SMTPResponseException

# The codes of RFC 3463 and 7505 for an address that is wrong, and a mailbox that is shut or full.
_RECIPIENTS_CODE = re.compile(r"[45]\.(1\.(1|2|3|6|10)|2\.[12])")
_ANY_CODE = re.compile(r"\b[45]\.\d+\.\d+\b(?!\.\d)")
# For servers that give no such code, as Exim does not.
_RECIPIENTS_WORDS = re.compile(
    r"no such (user|mailbox|recipient)|unknown (user|recipient)|user unknown|unroute?able address"
    r"|mailbox (is )?(full|not found)|invalid (recipient|mailbox)",
    re.IGNORECASE,
)
_SITES_WORDS = re.compile(r"sender|relay|authenticat", re.IGNORECASE)
_SIGN_IN_FIRST = 530
_ADDRESS = re.compile(r"[^\s<]+@[^\s>]+")


@dataclass(frozen=True)
class Bounce:
    reason: str  # for the log and the staff, so with no address in it
    recipients_fault: bool = False
    for_good: bool = False
    unclear: bool = False  # the address was refused, in words that blame neither side


def of(error: Exception) -> Bounce:
    """Whatever is not plainly the recipient's fault is worth another try."""
    if isinstance(error, SMTPRecipientsRefused):
        [(code, answer)] = error.recipients.values()
        words = _text(answer)
        theirs = _blames_the_recipient(words)
        ours = code == _SIGN_IN_FIRST or bool(_SITES_WORDS.search(words))
        return Bounce(
            f"{code} {words}", theirs, for_good=theirs and code >= 500, unclear=not (theirs or ours)
        )
    if isinstance(error, SMTPResponseException):
        return Bounce(f"{error.smtp_code} {_text(error.smtp_error)}")
    return Bounce(_text(f"{type(error).__name__}: {error}"))


def _blames_the_recipient(words: str) -> bool:
    if "sender" in words.lower():
        return False
    if code := _ANY_CODE.search(words):
        return bool(_RECIPIENTS_CODE.fullmatch(code[0]))
    return bool(_RECIPIENTS_WORDS.search(words))


def _text(answer: bytes | bytearray | str) -> str:
    words = answer if isinstance(answer, str) else answer.decode(errors="replace")
    return _ADDRESS.sub("…", " ".join(words.replace("\0", "").split()))
