import json
import re
from typing import Any

from django.core.management import CommandParser

from evaluations.finishing import finish_grading
from problembook.commands import SiteCommand, project_named
from reviews import ai_review, evidence
from reviews.api.findings import FindingSerializer
from reviews.models import Finding


class Command(SiteCommand):
    help = "Print the doubts raised about a project's questions."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--project", required=True, metavar="SLUG")
        parser.add_argument("--json", action="store_true")

    def handle(self, **options: Any) -> None:
        project = project_named(options["project"])
        while ai_review.read_replies():
            pass
        finish_grading(project, self.say)
        evidence.examine_project(project)
        findings = Finding.objects.filter(question__project=project).with_details()
        if options["json"]:
            self.stdout.write(json.dumps(FindingSerializer(findings, many=True).data, indent=2))
            return
        for finding in findings:
            unfenced = re.sub(r"(?m)^`{3,}\w*$", "", finding.message).strip()
            message = "".join(c if c.isprintable() else " " for c in unfenced)  # A model wrote it.
            self.stdout.write(
                f"{finding.question}\t{finding.kind}\t{finding.severity}\t{finding.status}\t{message}"
            )
