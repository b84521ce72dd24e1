import pytest

from problembook.tabular.limits import MAX_UPLOAD_BYTES
from tests.programs import wait_until

pytestmark = pytest.mark.slow


def test_a_file_that_is_too_large_is_refused_before_it_is_sent(site, visitor):
    served, organiser = site.serve(), visitor()
    link = wait_until(lambda: [word for word in served.log.read_text().split() if "/join/" in word], "a link")
    organiser.sign_up(link[0], "Organiser")
    organiser.click("Set up the site")
    organiser.sees("Create a project")
    site.run("project", "create", "p")
    site.python(
        "from problembook.projects.membership import add_member\n"
        "from problembook.projects.models import Project, User\n"
        "add_member(project=Project.objects.get(), user=User.objects.get(), role='organiser')"
    )
    organiser.page.goto(f"{served.url}/p/p/questions/import/")
    sent = []
    organiser.page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    with (path := site.folder / "large.csv").open("wb") as file:
        file.truncate(MAX_UPLOAD_BYTES + 1)
    organiser.page.set_input_files("[type=file]", path)
    organiser.sees("That file is too large. Up to 100 MiB")
    organiser.inspect("upload-too-large")
    assert sent == []
    organiser.page.set_input_files(
        "[type=file]", site.write_lines("small.jsonl", [{"statement": "A small one"}])
    )
    wait_until(lambda: organiser.page.evaluate("1") and sent, "the upload")
