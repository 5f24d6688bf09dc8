"""Numbers in the reader's language, written alike on pages, in mail and in text to share."""

from django.template.defaultfilters import floatformat


def percent(value: float) -> str:
    """Gives "31.3%" for 31.25, and "50%" for 50. A half is rounded up."""
    return f"{floatformat(value, '-1')}%"
