"""Marked secrets go into errors of every kind, and none may come out in the log."""

import io
import logging

import pytest
from celery import Celery
from django.db import DatabaseError, transaction
from django.test import Client

from evaluations.models import Prompt
from problembook.logs import LOGGING, DiscreetFormatter
from problembook.projects import invitations

MARK = "MARKED-SECRET"
logger = logging.getLogger(__name__)


@pytest.fixture
def log():
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(DiscreetFormatter())
    logging.root.addHandler(handler)
    yield handler.stream.getvalue
    logging.root.removeHandler(handler)
    assert MARK not in handler.stream.getvalue()


def fail(*arguments, **more):
    try:
        int(MARK)
    except ValueError as error:
        error.add_note(MARK)
        raise ExceptionGroup(MARK, [KeyError(MARK)]) from error


def test_the_site_logs_through_this_formatter(settings):
    assert settings.LOGGING == LOGGING
    assert any(isinstance(handler.formatter, DiscreetFormatter) for handler in logging.root.handlers)


def test_a_server_error_is_logged_with_its_place_and_without_its_link(workshop, log, monkeypatch):
    invitation = invitations.invite(by=workshop.organiser, role="organiser", days=1)
    monkeypatch.setattr(invitations, "remember", fail)
    assert Client(raise_request_exception=False).get(invitation.path, {"q": MARK}).status_code == 500
    assert invitation.token not in log()
    assert all(part in log() for part in ("Error: /join/…", "int(MARK)", "ValueError", "ExceptionGroup"))


@pytest.mark.parametrize("row", [{"digest": MARK, "text": MARK}, {"digest": MARK * 2, "text": None}])
def test_a_database_error_names_the_table_and_not_the_row(db, log, row):
    Prompt.objects.create(digest=MARK, text=MARK)
    with pytest.raises(DatabaseError) as caught, transaction.atomic():
        Prompt.objects.create(**row)
    logger.error("It failed: %s", caught.value, exc_info=caught.value)
    assert "evaluations_prompt" in log().splitlines()[0]


def test_a_failed_task_is_logged_without_its_message(log):
    Celery(set_as_current=False, fixups=[]).task(fail, shared=False).apply()
    assert "raised unexpected" in log()


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"/accounts/password/reset/1-abcdef-{MARK}/", "/accounts/password/reset/…"),
        (f"/p/winter/questions/?q={MARK}", "/p/winter/questions/?…"),
        (f"redis://:{MARK}@localhost:6379/0", "redis://…@localhost:6379/0"),
        (f"Authorization: Bearer {MARK}", "Authorization: …"),
        (f"key sk-{MARK}", "key …"),
        (ConnectionRefusedError(111, "Connection refused"), "ConnectionRefusedError: Connection refused"),
    ],
)
def test_links_and_keys_are_cut_from_messages(log, text, kept):
    logger.error("At %s", text)
    assert log() == f"At {kept}\n"
