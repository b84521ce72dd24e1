import re
import socketserver
import threading

import pytest

from tests.programs import free_port, wait_until

pytestmark = pytest.mark.slow


def errors(site):
    """Each serious problem by its subject. Every one must come with a cure."""
    report = site.run("doctor", fails=True).stdout
    found = re.findall(r"^ERROR +([^:]+): (.*)\n( +Cure: )?", report, re.MULTILINE)
    assert all(cure for _, _, cure in found), report
    assert "MARKED" not in report
    return {subject: " ".join(text for s, text, _ in found if s == subject) for subject, _, _ in found}


def configure(site, **settings):
    site.env |= {f"PROBLEMBOOK_{name}": str(value) for name, value in settings.items()}


class MailServer(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            self.server.heard.append(line.split()[0].upper())
            self.wfile.write(b"221 bye\r\n")


def test_a_sound_site_passes_and_no_provider_or_recipient_hears_of_it(scaled_site, provider):
    with socketserver.TCPServer(("127.0.0.1", 0), MailServer) as mail:
        mail.heard = []
        threading.Thread(target=mail.serve_forever, daemon=True).start()
        configure(scaled_site, URL="https://localhost", MAIL_URL=f"smtp://127.0.0.1:{mail.server_address[1]}")
        scaled_site.prepare(provider, questions=1)
        assert list(errors(scaled_site)) == ["Worker"]
        scaled_site.start("worker")
        wait_until(lambda: scaled_site.count("worker"), "the worker")
        report = scaled_site.run("doctor").stdout
        mail.shutdown()
    for subject in ("Address", "Database", "Redis", "Mail", "Models", "Worker", "Secret"):
        assert re.search(rf"^ok +{subject}:", report, re.MULTILINE), report
    assert (provider.requests, set(mail.heard)) == ([], {b"QUIT"})


def test_everything_wrong_at_once_is_named(site):
    nowhere = f"user:MARKED@127.0.0.1:{free_port()}"
    site.data.chmod(0o755)
    configure(site, URL="https://localhost/book", DEBUG=1, SECRET_KEY="MARKED", TRUSTED_PROXY="nginx")
    configure(site, DATABASE_URL=f"postgresql://{nowhere}/x", REDIS_URL=f"redis://{nowhere}")
    configure(site, MAIL_URL=f"smtp://{nowhere}")
    found = errors(site)
    assert set(found) == {
        "Address",
        "Data folder",
        "Database",
        "Mail",
        "Proxy",
        "Redis",
        "Secret",
        "Settings",
    }
    assert "Connection refused" in found["Database"]


def test_missing_keys_and_prices_and_misspelt_variables_are_named(site, provider):
    address = ("--base-url", provider.base_url("openai-compatible"), "--api-key-env", "NO_SUCH_KEY")
    site.run("model", "add", "m", "--provider", "openai-compatible", "--model-id", "m", *address)
    assert re.search("NO_SUCH_KEY is not set.*has no price", errors(site)["Models"])
    configure(site, REDIS="x", TIME_ZONE="Europe/Berlin")
    assert re.findall(r"(\w+) has no effect", site.run("doctor", fails=True).stdout) == ["PROBLEMBOOK_REDIS"]


def test_a_damaged_database_is_named(site):
    (site.data / "problembook.sqlite3").write_text("Not a database. " * 100)
    assert "cannot be read" in errors(site)["Database"]


def test_settings_that_cannot_be_read_are_named_without_their_values(site):
    configure(site, WORKER_THREADS="many", TIME_ZONE="Mars", URL="https://localhost")
    configure(site, DATABASE_URL="postgresql://user:MARKED/word@127.0.0.1/x")
    said = site.run("doctor", fails=True).stderr
    assert set(re.findall(r"PROBLEMBOOK_(\w+)", said)) == {"WORKER_THREADS", "TIME_ZONE", "DATABASE_URL"}
    assert "MARKED" not in said


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        (
            "DATABASE_URL",
            "mysql://user:MARKED@127.0.0.1/x",
            "Start PROBLEMBOOK_DATABASE_URL with postgresql://",
        ),
        ("DATABASE_URL", "MARKED", "Start PROBLEMBOOK_DATABASE_URL with postgresql://"),
        ("SCRIPT_LANGUAGES", '{"gap": "gap"}', "each command as a list of words"),
        ("TIME_ZONE", "Europe/Bonn", "such as Europe/Berlin"),
        ("WORKER_THREADS", "many", "Give a number"),
        ("ORCID_CLIENT_ID", "MARKED", "needs PROBLEMBOOK_ORCID_CLIENT_SECRET"),
    ],
)
def test_an_unreadable_setting_gets_its_own_advice_and_no_other(new_site, name, value, advice):
    [said] = new_site(**{name: value}).run("doctor", fails=True).stderr.splitlines()
    assert (advice in said, said.count("PROBLEMBOOK_")) == (True, 1), said
    assert not re.search("MARKED|%40", said)


def test_limits_of_zero_a_bare_redis_host_and_a_folder_with_no_site_are_named(new_site):
    site = new_site(CHECKER_THREADS=0, API_REQUESTS_PER_MINUTE=0, REDIS_URL=f"127.0.0.1:{free_port()}")
    assert errors(site) == {
        "Database": f"There is no site in {site.data}.",
        "Redis": "Its address cannot be read.",
        "Settings": "A worker could check no proof. The API would refuse every request.",
    }
