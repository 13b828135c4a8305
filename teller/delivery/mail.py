"""Email, with the server's answer for each recipient.

The commands are given one by one. smtplib's `send_message` does not say whether a lost connection came before
or after the message had gone, and only the first may be tried again.
"""

import re
import smtplib
import ssl
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from email import policy
from email.header import Header
from email.message import EmailMessage
from email.utils import formatdate

from teller.delivery.messages import Message, Receipt, secret
from teller.delivery.settings import DeliverySettings
from teller.errors import TellerError
from teller.web.offline import refuse_if_offline

_SECONDS = 60
_LOGIN_REQUIRED = 530


def mail_id(message: Message) -> str:
    return message.id_with(message.html, message.attachments)


def send_mail(
    message: Message,
    addressed_to: Sequence[str],
    settings: DeliverySettings,
    recipients: Sequence[str],
    leaving: Callable[[Sequence[str]], object],
) -> dict[str, Receipt]:
    """Sends to `recipients`, who may be only some of those that the header names.

    `leaving` is called with those whom the server accepts, at the last moment when nothing can have arrived.
    """
    receipts: dict[str, Receipt] = {}
    try:
        with _session(settings) as server:
            is_utf8 = _begin(server, settings, addressed_to)
            email = _email(message, [each for each in addressed_to if is_utf8 or each.isascii()], settings)
            content = email.as_bytes(policy=policy.SMTPUTF8 if is_utf8 else policy.SMTP)
            for each in recipients:
                if refusal := _offer(server, each):
                    receipts[each] = refusal
            if accepted := [each for each in recipients if each not in receipts]:
                leaving(accepted)
                receipts |= dict.fromkeys(accepted, _hand_over(server, content))
    except TellerError as error:
        return dict.fromkeys(recipients, Receipt("failed", str(error))) | receipts
    return receipts


def try_recipients(recipients: Sequence[str], settings: DeliverySettings) -> dict[str, Receipt | None]:
    """Goes as far as naming each recipient, and sends nothing. Gives each one's refusal, or None."""
    with _session(settings) as server:
        _begin(server, settings, recipients)
        return {each: _offer(server, each) for each in recipients}


@contextmanager
def _session(settings: DeliverySettings) -> Iterator[smtplib.SMTP]:
    """Connected, encrypted and logged in. Whatever breaks inside it becomes a `TellerError`."""
    host, port = settings.smtp_host, settings.smtp_port
    refuse_if_offline(f"smtp://{f'[{host}]' if ':' in host else host}")
    password = secret("SMTP_PASSWORD") if settings.smtp_user else ""
    try:
        with closing(
            smtplib.SMTP_SSL(host, port, timeout=_SECONDS, context=ssl.create_default_context())
            if settings.smtp_security == "tls"
            else smtplib.SMTP(host, port, timeout=_SECONDS)
        ) as server:
            if settings.smtp_security == "starttls":
                server.starttls(context=ssl.create_default_context())
            server.ehlo_or_helo_if_needed()
            if settings.smtp_user:
                _log_in(server, settings.smtp_user, password)
            yield server
            # QUIT's answer is not awaited: it could only delay the record of what was sent.
            with suppress(OSError):
                server.putcmd("quit")
    except smtplib.SMTPResponseException as error:
        is_login = isinstance(error, smtplib.SMTPAuthenticationError)
        what = " to the login (delivery.smtp_user and SMTP_PASSWORD)" * is_login
        reply = _reply(error.smtp_code, error.smtp_error)
        raise TellerError(f"The mail server {host}:{port} answered {reply}{what}.") from error
    except (OSError, UnicodeError) as error:
        raise TellerError(f"The mail server {host}:{port} failed: {str(error).rstrip('.')}.") from error


def _log_in(server: smtplib.SMTP, user: str, password: str) -> None:
    if (user + password).isascii():
        server.login(user, password)
        return
    # The standard for these is UTF-8 (RFC 4616), but smtplib sends only ASCII.
    is_plain = "PLAIN" in server.esmtp_features.get("auth", "").upper().split()
    code, reply = server.docmd("AUTH", "PLAIN" if is_plain else "LOGIN")
    for answer in [f"\0{user}\0{password}"] if is_plain else [user, password]:
        if code == 334:
            code, reply = server.docmd(b64encode(answer.encode(errors="surrogateescape")).decode())
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, reply)


def _begin(server: smtplib.SMTP, settings: DeliverySettings, recipients: Sequence[str]) -> bool:
    """Names the sender. Returns whether addresses may be other than ASCII."""
    sender = settings.sender or ""
    is_utf8 = not "".join([sender, *recipients]).isascii() and server.has_extn("smtputf8")
    code, reply = server.mail(sender, ["SMTPUTF8", "BODY=8BITMIME"] if is_utf8 else [])
    if code != 250:
        raise smtplib.SMTPSenderRefused(code, reply, sender)
    return is_utf8


def _offer(server: smtplib.SMTP, recipient: str) -> Receipt | None:
    try:
        code, reply = server.rcpt(recipient)
    except UnicodeEncodeError:
        return Receipt("refused", "The mail server takes only ASCII addresses: give the domain's xn-- form.")
    return None if code in (250, 251) else _refusal(code, reply)


def _hand_over(server: smtplib.SMTP, content: bytes) -> Receipt:
    code, reply = server.docmd("data")
    if code != 354:
        return _refusal(code, reply)
    server.send(re.sub(rb"(?m)^\.", b"..", content).removesuffix(b"\r\n") + b"\r\n.\r\n")
    with suppress(OSError):
        code, reply = server.getreply()
        if code == 250:
            return Receipt("sent", f"The mail server answered {_reply(code, reply)}.")
        if code >= 400:
            return _refusal(code, reply)
    return Receipt("unconfirmed", "The whole message was sent, but the mail server did not answer.")


def _refusal(code: int, reply: bytes) -> Receipt:
    is_lasting = code >= 500 and code != _LOGIN_REQUIRED
    return Receipt("refused" if is_lasting else "failed", f"The mail server answered {_reply(code, reply)}.")


def _reply(code: int, reply: bytes | str) -> str:
    text = reply if isinstance(reply, str) else reply.decode(errors="replace")
    return " ".join([str(code), *text.split()])[:300].rstrip(".")


def _email(message: Message, recipients: Sequence[str], settings: DeliverySettings) -> EmailMessage:
    email, sender = EmailMessage(), settings.sender or ""
    # An encoded word in a subject would be decoded, and could hold a line break.
    subject = " ".join(message.subject.replace("=?", "= ?").split())
    # EmailMessage's own folding adds and drops spaces between words that are not ASCII.
    email.set_raw("Subject", Header(subject, header_name="Subject").encode())
    email["From"], email["To"], email["Date"] = sender, ", ".join(recipients), formatdate()
    email["Message-ID"] = f"<{mail_id(message)}@{sender.rpartition('@')[2]}>"
    email.set_content("\n\n".join(filter(None, [message.text, message.link])), cte="quoted-printable")
    if message.html:
        email.add_alternative(message.html, subtype="html", cte="quoted-printable")
    for name, html in message.attachments.items():
        email.add_attachment(html, subtype="html", filename=name, cte="base64")
    return email
