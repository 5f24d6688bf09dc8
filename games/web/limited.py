from django.http import HttpResponse

from games.refusals import HTTP_STATUS, RateLimitedError
from games.rules.errors import RefusalError


def with_limit_status(page: HttpResponse, refusal: RefusalError) -> HttpResponse:
    """A page that shows a refusal. If that is for a limit, it answers 429, as the API does."""
    if isinstance(refusal, RateLimitedError):
        page.status_code = HTTP_STATUS[refusal.code]
        if "seconds" in refusal.phrase.values:
            page["Retry-After"] = str(refusal.phrase.values["seconds"])
    return page
