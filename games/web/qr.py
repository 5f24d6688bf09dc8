"""A link as a picture that a phone's camera can follow."""

import qrcode
from django.http import HttpResponse
from qrcode.image.svg import SvgPathFillImage


def qr_code(address: str) -> HttpResponse:
    image = qrcode.make(address, image_factory=SvgPathFillImage)
    return HttpResponse(image.to_string(), content_type="image/svg+xml")
