import socket
from contextlib import closing
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from teller.delivery.channels import Message
from teller.errors import TellerError
from teller.pipeline.operations.alerts import raise_alerts
from teller.pipeline.reporting.delivering import send_report
from teller.pipeline.reporting.reports import deliver_report, record_incident
from tests.conftest import column, configured, later
from tests.loopback import Reply, redirect

NASTY = "Hello\r\nBcc: spy@x.example <!channel> <https://x.example|click> & =?utf-8?q?a=0Ab?="


class Mailbox:
    def __init__(self):
        self.mail, self.answer = [], "250 OK"
        # Bound but not listening, so that the server can share the port and no other test is given it.
        with socket.socket() as held:
            held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            held.bind(("127.0.0.1", 0))
            self.port = held.getsockname()[1]
            self._server = Controller(self, hostname="127.0.0.1", port=self.port)
            self._server.start()
        self.close = self._server.stop

    async def handle_DATA(self, server, session, envelope):
        if self.answer.startswith("250"):
            self.mail.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return self.answer


@pytest.fixture
def mailbox():
    with closing(Mailbox()) as opened:
        yield opened


@pytest.fixture
def sending(town, mailbox, site, monkeypatch):
    monkeypatch.setenv("WEBHOOK_URL", site.serve("/hook/secret", "ok"))
    smtp = {
        "smtp_host": "127.0.0.1",
        "smtp_port": mailbox.port,
        "smtp_security": "none",
        "sender": "t@desk.example",
    }
    return configured(town, delivery=smtp | {"recipients": ["news@desk.example"], "webhook": "slack"})


def test_the_report_is_sent_once_a_day_from_the_set_time(sending, mailbox, site):
    deliver_report(configured(sending, delivery={"at": "13:00"}))
    assert mailbox.mail == site.posted == []
    for _ in range(2):
        deliver_report(sending)
    ((recipients, mail),) = mailbox.mail
    assert (recipients, len(site.posted)) == (["news@desk.example"], 1)
    assert all("tap water" in mail.get_body([kind]).get_content() for kind in ("plain", "html"))
    assert [each.get_filename() for each in mail.iter_attachments()] == ["teller-2025-07-15.html"]
    deliver_report(later(sending, days=1))
    assert "(with gaps)" not in mail["Subject"]
    assert len(mailbox.mail) == 2


def test_a_retry_sends_only_what_failed(sending, mailbox, site):
    mailbox.answer = "451 Try later"
    with pytest.raises(TellerError, match="451"):
        deliver_report(sending)
    mailbox.answer = "250 OK"
    deliver_report(sending)
    assert (len(mailbox.mail), len(site.posted)) == (1, 1)
    assert column(sending, "select [state, attempts::varchar] from deliveries order by channel") == [
        ["sent", "2"],
        ["sent", "1"],
    ]


@pytest.mark.parametrize("reply", [Reply(status=500), redirect("/elsewhere")])
def test_a_webhook_failure_never_shows_its_address(sending, site, reply):
    site.serve("/hook/secret", reply)
    (failure,) = send_report(sending, Message("key", "Subject", ["Text"]))
    assert ("HTTP" in failure, "secret" in failure, len(site.posted)) == (True, False, 1)


def test_text_stays_text_in_headers_and_in_slack(sending, mailbox, site):
    send_report(sending, Message("key", NASTY, [NASTY]))
    ((recipients, mail),) = mailbox.mail
    assert (recipients, mail["Bcc"], "\n" in mail["Subject"]) == (["news@desk.example"], None, False)
    assert "<" not in str(site.posted)


def test_each_alert_is_sent_once_a_day(sending, mailbox):
    on_call = configured(sending, delivery={"alert_recipients": ["ops@desk.example"]})
    raise_alerts(on_call)
    assert mailbox.mail == []
    record_incident(stale := later(on_call, days=2), "score_claims", "The model is down.")
    for _ in range(2):
        raise_alerts(stale)
    assert sorted(mail["Subject"].rpartition(": ")[2] for _, mail in mailbox.mail) == [
        "score_claims failed",
        "stale feeds",
        "stale sources",
        "the report is late",
    ]
