"""What review does when something happens to a question."""

from problembook.accounts.models import User
from problembook.projects.events import reacts_to
from problembook.projects.models import Event, Member, Project
from questions.models import Question
from reviews import ai_review, duplicates, erasure, evidence, findings, own_proofs, peers, scripts
from reviews.models import Finding


@reacts_to("question.revised")
def settle_rewritten_passages(question: Question, event: Event) -> None:
    for finding in question.findings.all().unsettled().exclude(passage=""):
        if not finding.occurrences:
            findings.set_status(finding, Finding.Status.RESOLVED, by=event.actor, settled_in=question.current)


@reacts_to("question.submitted", "question.restored", "question.revised")
def have_reviewed(question: Question, event: Event) -> None:
    if question.is_in_play:
        duplicates.settle_parted_twins(question)
        duplicates.flag_duplicates(question.project, [question.pk])
        ai_review.request_reviews(question.project, [question])


@reacts_to("question.revised")
def notice_adoption(question: Question, event: Event) -> None:
    if event.details["reference_changed"] and not question.is_draft:
        findings.check_for_adoption(question)


@reacts_to("question.revised")
def look_at_attempts_again(question: Question, event: Event) -> None:
    if event.details["statement_changed"]:  # A new reference brings new verdicts, and so a new look.
        evidence.examine(question)


@reacts_to("question.withdrawn", "question.rejected")
def release_twins(question: Question, event: Event) -> None:
    duplicates.settle_parted_twins(question)


@reacts_to("project.questions-imported")
def check_imported(project: Project, event: Event) -> None:
    imported = project.questions.filter(number__range=event.details["numbers"])
    duplicates.flag_duplicates(project, list(imported.values_list("pk", flat=True)))


@reacts_to("question.screened", "question.submitted", "question.revised")
def run_authors_script(question: Question, event: Event) -> None:
    scripts.queue_script(question.current)


@reacts_to("question.proof-checked", "question.submitted")
def doubt_own_proof(question: Question, event: Event) -> None:
    own_proofs.update_findings(question)


@reacts_to("question.author-added")
def release_new_author(question: Question, event: Event) -> None:
    peers.release_barred(question.peer_reviews.all())


@reacts_to("member.removed")
def release_leaver(member: Member, event: Event) -> None:
    for review in member.user.peer_reviews.filter(question__project=member.project_id, advice=""):
        peers.unassign(review, by=member.user)
    member.user.notices.filter(project=member.project_id).delete()


@reacts_to("account.deleted")
def erase_private_work(user: User, event: Event) -> None:
    erasure.erase(user)
