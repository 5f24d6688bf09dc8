from collections.abc import Iterator
from contextlib import contextmanager

from django.http import Http404

from games.refusals import ForbiddenError, NotFoundError


@contextmanager
def or_404() -> Iterator[None]:
    """Answers with the site's own page when what the address names is not there to see."""
    try:
        yield
    except (NotFoundError, ForbiddenError):
        raise Http404 from None
