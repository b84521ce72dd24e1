"""Every page in Chromium: accessible, free of script errors, and no wider than the screen."""

import pytest
from django.conf import settings
from django.test import Client

from tests.chromium import chromium
from tests.visitor import Visitor

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]

SCREENS = {"laptop": (1280, "light"), "phone": (375, "dark")}


def pages(furnished):
    """Each page's URL, with the session of the first person who can open it."""
    workshop, found = furnished.workshop, {}
    workshop.organiser.user.is_administrator = True
    workshop.organiser.user.save()
    clients = [Client() for _ in range(3)]
    clients[1].force_login(workshop.organiser.user)
    clients[2].force_login(workshop.author.user)
    for address, urls in furnished.urls().items():
        for url in urls if "GET" in address.methods and not address.template.startswith("/api/") else ():
            for client in clients:
                reply = client.get(url)
                if reply.status_code == 200 and b"".join(reply).startswith(b"<!doctype"):
                    found[url] = client.session.session_key
                    break
    return found


@pytest.mark.parametrize("screen", SCREENS)
def test_every_page_is_accessible_and_fits(furnished, live_server, screen):
    (width, scheme), faults, found = SCREENS[screen], {}, pages(furnished)
    with chromium() as browser:
        visitor = Visitor(browser, color_scheme=scheme)
        visitor.page.set_viewport_size({"width": width, "height": 800})
        for url, session in found.items():
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session, "url": live_server.url}
            visitor.page.context.add_cookies([cookie])
            assert visitor.page.goto(live_server.url + url).ok
            visitor.inspect(f"{screen}{url.replace('/', '-')}")
            overflows = visitor.page.evaluate("document.documentElement.scrollWidth") > width
            faults[url] = visitor.serious_violations() + ["wider than the screen"] * overflows
    assert {url: own for url, own in faults.items() if own} == {}
    assert len(found) > 60
