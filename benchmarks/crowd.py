"""A hundred people edit, chat and watch the board on the embedded default, while a 6,000-attempt stage runs.

python -m benchmarks.crowd
"""

import json
import random
import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import psutil

from benchmarks.workshop import PARAGRAPH, Person, fresh_site, summary
from tests.standin import Answer, StandIn

PEOPLE, PAUSE_SECONDS = 100, 2
PREPARATION = """
import json
from django.conf import settings
from django.test import Client
from benchmarks import leipzig
from evaluations import catalogue, consent, stages
from evaluations.models import Model
from problembook.accounts.models import User
from problembook.projects.membership import add_member
from questions import drafts

project = leipzig.build(1)
for model in Model.objects.all():
    catalogue.change_model(model, {{"base_url": {address!r}, "concurrency": 70, "max_tokens": 1000}}, by=None)
for n in range(project.members.count(), {people}):
    user = User.objects.create(email=f"more{{n}}@example.org", name="Member")
    add_member(project=project, user=user, role="contributor")
people = []
for member in project.members.all():
    consent.agree(member)
    client = Client()
    client.force_login(member.user)
    cookie = client.cookies[settings.SESSION_COOKIE_NAME]
    people.append([{{cookie.key: cookie.value}}, drafts.start_draft(by=member).number])
plan = {{"name": "Under load", "models": Model.objects.all()[:3], "runs": 20, "budget": 10**12}}
stage = stages.plan(project, plan, by=None)
print(json.dumps([people, stage.pk]))
"""


def editing(person, number):
    """Types, with a preview after each burst and a save after every third."""
    statement = f"{PARAGRAPH}\n\n" * 3
    yield "open the editor", person.get(f"/p/p/questions/{number}/edit/")
    while True:
        for action in ("preview", "preview", "save"):
            statement += f" And $x_{{{len(statement)}}}$."
            typed = {
                "statement": statement,
                "answer": r"\frac{1+2t}{(1-t)^2}",
                "solution": statement * 2,
                "tab": "one",
            }
            if action == "save":
                typed |= dict(re.findall(r'name="(opened-\w+)" value="(\w+)"', person.opened))
            yield action, person.submit(f"/p/p/questions/{number}/{action}/", **typed)


def chatting(person, number):
    yield "list chats", person.get("/p/p/chats/")
    while True:
        yield (
            "send a message",
            (sent := person.submit("/p/p/chats/new/", text=f"{PARAGRAPH} Why?", models=[1, 2, 3])),
        )
        yield "open a chat", (page := person.get(sent.headers["HX-Redirect"]))
        text = page.text
        while poll := re.search(r'hx-get="([^"]+)" hx-trigger="every', text):
            yield "poll a chat", (page := person.get(poll[1], headers={"HX-Request": "true"}))
            text = page.text or text


def watching(person, address):
    while True:
        yield "board" if "board" in address else "stage", person.get(address, headers={"HX-Request": "true"})


def main():
    def respond(seen):
        return Answer(
            f"{PARAGRAPH}\n\n" * 25 + r"$\boxed{1007}$", delay=2 if "Solve" in seen.prompt else 8, chunks=40
        )

    with fresh_site() as site, StandIn(respond) as standin:
        prepared = site.python(
            PREPARATION.format(address=standin.base_url("openai-compatible"), people=PEOPLE)
        )
        accounts, stage = json.loads(prepared.stdout)
        server, waits, errors, ended = site.serve(), defaultdict(list), [], []
        people = [Person(base_url=server.url, cookies=cookies, timeout=60) for cookies, _ in accounts]
        for person, (_, number) in zip(people, accounts, strict=True):
            person.opened = person.get(f"/p/p/questions/{number}/edit/").text

        def take_part(place):
            person, number = people[place], accounts[place][1]
            watched = f"/p/p/stages/{stage}/" if place == 0 else "/p/p/board/"
            steps = (watching(person, watched), editing(person, number), chatting(person, number))[place % 3]
            time.sleep(random.Random(place).uniform(0, PAUSE_SECONDS))
            while not ended:
                began = time.monotonic()
                name, response = next(steps)
                waits[name].append(1000 * (time.monotonic() - began))
                errors.extend([(name, response.status_code)] * (response.status_code >= 400))
                time.sleep(max(0, PAUSE_SECONDS - (time.monotonic() - began)))

        web = psutil.Process(server.pid)
        processes = {
            "web": web,
            "worker": web.children()[0],
            "these people and the stand-in": psutil.Process(),
        }
        before = {name: sum(each.cpu_times()[:2]) for name, each in processes.items()}
        with ThreadPoolExecutor(PEOPLE) as pool:
            running = [pool.submit(take_part, place) for place in range(PEOPLE)]
            began = time.monotonic()
            people[0].submit(f"/p/p/stages/{stage}/start/")
            try:
                while site.count("attempt", f"stage_id = {stage} AND verdict_id IS NOT NULL") < 6000:
                    assert time.monotonic() - began < 600, "The stage does not finish."
                    assert not any(each.done() for each in running), "Someone has dropped out."
                    time.sleep(2)
            finally:
                ended.append(time.monotonic() - began)
                for each in running:
                    each.result()
        for name, each in processes.items():
            print(f"CPU of {name}: {(sum(each.cpu_times()[:2]) - before[name]) / ended[0]:.2f} cores")
        for name, own in waits.items():
            print(f"{name}: {len(own)} requests, {summary(own)}")
        everything = [wait for own in waits.values() for wait in own]
        print(f"All {len(everything)} requests, during the stage's {ended[0]:.0f} s: {summary(everything)}")
        print(
            f"Errors: {errors or 'none'}. The server's log: {server.log.read_text().count('ERROR')} errors."
        )


if __name__ == "__main__":
    main()
