from urllib.parse import urlencode

import pytest

LONG = {"statement": "x" * 3_000_000}


def test_the_api_names_the_limit_in_json(workshop, api, caplog):
    response = api(workshop.author).post("/api/v1/projects/w/questions/", LONG, format="json")
    assert (response.status_code, "2.5 MiB" in response.json()["detail"]) == (413, True)
    assert not any(record.exc_info for record in caplog.records)


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
@pytest.mark.parametrize(
    "body", [{"data": LONG}, {"data": urlencode(LONG), "content_type": "application/x-www-form-urlencoded"}]
)
def test_a_form_names_the_limit(workshop, browse, body, headers):
    response = browse(workshop.author).post(workshop.draft().get_absolute_url(), headers=headers, **body)
    assert (response.status_code, "2.5 MiB" in response.text) == (413, True)


def test_an_upload_form_states_its_limit(workshop, browse):
    assert "Up to 100 MiB" in browse(workshop.organiser).get("/p/w/questions/import/").text
