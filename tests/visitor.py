"""The test client, signed in, with shorter ways to call the API."""

from django.test import Client

from tests.play import person


class Visitor(Client):
    def __init__(self, name=None):
        super().__init__()
        if name:
            self.force_login(person(name))

    def api(self, method, path, **body):
        call = getattr(self, method)
        if method == "get":
            return call(f"/api/v1{path}", body)
        return call(f"/api/v1{path}", body, content_type="application/json")

    def press(self, address, **fields):
        """Sends a form, and gives the text of the page that it leads to."""
        return self.post(address, fields, follow=True).text
