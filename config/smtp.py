"""Signing in to a mail server in UTF-8, as RFC 4616 asks. smtplib can send only ASCII."""

import smtplib
from base64 import b64encode

from django.core.mail.backends.smtp import EmailBackend

GO_ON, ACCEPTED = 334, 235


class _Smtp(smtplib.SMTP):
    def login(self, user: str, password: str, **options: bool) -> tuple[int, bytes]:
        self.ehlo_or_helo_if_needed()
        plain = "PLAIN" in self.esmtp_features.get("auth", "").upper().split()
        code, answer = self.docmd("AUTH", "PLAIN" if plain else "LOGIN")
        for part in [f"\0{user}\0{password}"] if plain else [user, password]:
            if code == GO_ON:
                code, answer = self.docmd(b64encode(part.encode()).decode())
        if code != ACCEPTED:
            raise smtplib.SMTPAuthenticationError(code, answer)
        return code, answer


class _SmtpOverTls(_Smtp, smtplib.SMTP_SSL):
    pass


class Utf8Backend(EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SmtpOverTls if self.use_ssl else _Smtp
