"""Recovery by mail, through a real SMTP server."""

import re
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from tests.problembook.accounts.steps import account_events, sign_in, who_is
from tests.programs import free_port

FORGOTTEN = "/accounts/password/forgotten/"


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def mailbox(settings):
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://problems.example.org"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    server = Controller(Mailbox(), settings.EMAIL_HOST, settings.EMAIL_PORT, server_hostname="localhost")
    server.start()
    yield server.handler
    server.stop()


def test_a_mailed_link_sets_a_password_and_ends_old_sessions(client, user, mailbox):
    old, password = sign_in(user), "another long pass phrase"
    client.post(FORGOTTEN, {"email": user.email.upper()})
    [mail] = mailbox
    link = re.search(r"https://problems.example.org(/accounts/\S+)", mail.get_content())[1]
    client.post(client.get(link).url, {"password1": password, "password2": password})
    assert (mail["To"], who_is(old), who_is(sign_in(user, password))) == (user.email, None, user)
    assert account_events()[1:3] == ["password link mailed", "password reset"]


def test_the_page_does_not_say_who_has_an_account(client, user, mailbox):
    answers = {client.post(FORGOTTEN, {"email": email}).url for email in (user.email, "nobody@example.org")}
    assert (answers, len(mailbox)) == ({"/accounts/password/sent/"}, 1)


def test_an_account_without_a_password_gets_no_link(client, user, mailbox):
    user.set_unusable_password()
    user.save()
    client.post(FORGOTTEN, {"email": user.email})
    assert "/accounts/" not in mailbox[0].get_content()


def test_a_mailbox_cannot_be_flooded(client, user, mailbox):
    responses = [client.post(FORGOTTEN, {"email": user.email}) for _ in range(3)]
    assert (len(mailbox), responses[-1].status_code, responses[-1]["Retry-After"]) == (2, 429, "60")


def test_a_mail_server_that_is_down_is_admitted(client, user, mailbox, settings):
    settings.EMAIL_PORT = free_port()
    assert "could not be sent" in client.post(FORGOTTEN, {"email": user.email}).text


def test_with_no_mail_server_the_page_says_whom_to_ask(client, user):
    assert "Ask an administrator" in client.post(FORGOTTEN, {"email": user.email}).text
