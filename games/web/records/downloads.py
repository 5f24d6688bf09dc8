"""Files for the browser to save."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

from games.records.writing import as_page
from games.rules.events import Json


def record_file(record: Json, name: str) -> HttpResponse:
    headers = _attachment(f"{record['game']}-{name}.json")
    return HttpResponse(as_page(record), "application/json; charset=utf-8", headers=headers)


def streamed_file(chunks: Iterator[bytes], name: str, content_type: str) -> StreamingHttpResponse:
    # Django would gzip each chunk by itself, and browsers stop reading after the first.
    headers = _attachment(name) | {"Content-Encoding": "identity"}
    return StreamingHttpResponse(_one_by_one(chunks), content_type, headers=headers)


async def _one_by_one(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would gather all of a plain iterator in memory before it sent any."""
    while (chunk := await sync_to_async(lambda: next(chunks, None))()) is not None:
        yield chunk


def _attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": str(content_disposition_header(True, name))}
