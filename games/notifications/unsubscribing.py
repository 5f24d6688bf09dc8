"""The link that stops all mail about matches, with no signing in. It can do nothing else."""

from django.core.signing import BadSignature, Signer
from django.urls import reverse

from accounts import keys
from accounts.models import User

_SALT = "unsubscribe"


def path_for(reader: User) -> str:
    return reverse("unsubscribe", args=[Signer(salt=_SALT, sep=".").sign(str(reader.pk))])


def reader_of(token: str) -> User | None:
    signer = Signer(salt=_SALT, sep=".", fallback_keys=list(keys.known()))
    try:
        return User.objects.filter(pk=signer.unsign(token)).first()
    except BadSignature:
        return None
