from argparse import ArgumentTypeError
from datetime import datetime
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.utils import timezone

from problembook.commands import SiteCommand, project_named
from problembook.projects.models import Project
from releases import freezing, publishing
from releases.errata import errata
from releases.forms import split_ids
from releases.models import Licence, Release
from releases.sources import Split

VERBS = {
    "publish": "make it public, at once or when its embargo ends",
    "take-down": "hide it from the public again",
    "delete": "delete one that was never published",
    "show": "print its checksums, differences and errata",
}


def release_named(project: Project, version: str) -> Release:
    known = {release.version: release for release in project.releases.all()}
    if version not in known:
        raise CommandError(
            f"There is no release {version!r}. The project has: {', '.join(known) or 'none yet'}."
        )
    return known[version]


def add_split_arguments(parser: CommandParser, meaning: str) -> None:
    parser.add_argument("--release", metavar="VERSION", help=meaning)
    parser.add_argument("--private", action="store_true", help="that release's private split")


def split_named(project: Project, version: str | None, private: bool) -> Split | None:
    if private and not version:
        raise CommandError("Only a release has a private split. Name one with --release.")
    return Split(release_named(project, version), private) if version else None


def moment_argument(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError("give a date such as 2027-06-30, or 2027-06-30T09:00") from None
    return moment if timezone.is_aware(moment) else timezone.make_aware(moment)


class Command(SiteCommand):
    help = "Freeze the accepted questions and their results under a version, and publish them."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        verbs = {"create": "freeze a release", "list": "print each version and its status", **VERBS}
        parsers = {verb: actions.add_parser(verb, help=meaning) for verb, meaning in verbs.items()}
        for verb, own in parsers.items():
            if verb != "list":
                own.add_argument("version")
            own.add_argument("--project", required=True, metavar="SLUG")
        create = parsers["create"]
        create.add_argument("--title", help="default: the last release's, or the project's name")
        create.add_argument("--description", metavar="TEXT", help="default: the last release's")
        create.add_argument(
            "--licence", choices=Licence.values, help=f"default: the last release's, or {Licence.CC_BY}"
        )
        create.add_argument(
            "--with-answers", action="store_true", help="give the public answers and responses"
        )
        create.add_argument("--embargo", type=moment_argument, metavar="DATE")
        create.add_argument("--leave-out", type=split_ids, metavar="IDS")
        create.add_argument(
            "--hold-back",
            type=split_ids,
            metavar="IDS",
            help="add these to the private split, which keeps whatever was held back before",
        )
        create.add_argument(
            "--hold-back-at-random",
            type=int,
            metavar="N",
            help="fill the private split at random until it has N questions in all",
        )
        create.add_argument(
            "--disclose", type=split_ids, metavar="IDS", help="make these held-back questions public"
        )

    def handle(self, *, action: str, **options: Any) -> None:
        project = project_named(options["project"])
        if action == "list":
            for release in project.releases.all():
                self.stdout.write(f"{release.version}\t{release.status}")
            return
        release = (
            freezing.freeze(project, options, by=None)
            if action == "create"
            else release_named(project, options["version"])
        )
        if action == "delete":
            publishing.delete(release, by=None)
        elif action in publishing.ACTIONS:
            publishing.ACTIONS[action](release, by=None)
            address = f"{settings.SITE_URL}{release.public_path}"
            self.say(
                f"{release} is {release.status}. Its address is {address}"
                if release.public_from
                else f"{release} is taken down: only the project's organisers can see it."
            )
        else:
            self._show(release)

    def _show(self, release: Release) -> None:
        held_back = [
            item.question.label for item in release.items.filter(held_back=True).select_related("question")
        ]
        self.stdout.write(
            f"{release}: {release.status}, {release.items.count()} questions, {len(held_back)} held back"
        )
        if held_back:
            self.stdout.write(f"Held back: {', '.join(held_back)}")
        for file in release.files.all():
            variant = " with answers" * file.with_answers + ", private split" * file.held_back
            self.stdout.write(f"{file.sha256}  {file.format}{variant}")
        for line in release.differences:
            self.stdout.write(f"Since {release.previous}: {line}")
        for erratum in errata(release, release.items.all()):
            self.stdout.write(f"Erratum, {erratum.item}: {erratum.text}")
