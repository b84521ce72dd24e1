"""Schemathesis sends every API operation what its schema allows, and what it does not."""

import subprocess
import sys
from pathlib import Path

import pytest

from problembook.accounts.tokens import issue_token
from tests.programs import required

pytestmark = pytest.mark.slow

CONFIGURATION = """
[parameters]
"path.project" = "w"
"path.number" = "{number}"
"path.version" = "1.0"
"path.id" = "1"
"""


@pytest.mark.django_db(transaction=True, reset_sequences=True)
def test_schemathesis_finds_no_server_error(workshop, furnished, live_server, settings, tmp_path):
    program = required("Schemathesis", Path(sys.executable).with_name("schemathesis"))
    settings.API_REQUESTS_PER_MINUTE = 10**6
    user = workshop.organiser.user
    user.is_administrator = True
    user.save()
    furnished.question.authors.add(user)
    furnished.proof.authors.add(user)
    (tmp_path / "schemathesis.toml").write_text(CONFIGURATION.format(number=furnished.question.number))
    command = [
        *(program, "run", f"{live_server.url}/api/schema/", "--checks", "not_a_server_error"),
        *("--header", f"Authorization: Bearer {issue_token(user=user, name='test')}"),
        *("--phases", "examples,coverage,fuzzing", "--max-examples", "15", "--seed", "1", "--no-color"),
        *("--generation-database", "none", "--request-timeout", "120", "--suppress-health-check", "all"),
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=1500)
    assert run.returncode == 0, run.stdout[-20_000:] + run.stderr
    assert workshop.project.questions.count() > 10, "It got no further than the sign-in."
