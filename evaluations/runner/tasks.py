"""The Celery tasks. They are acknowledged early and never retried: recovery goes through the database."""

from evaluations.runner.checks import CheckRunner
from evaluations.runner.sending import Sender
from problembook.celery import app

QUEUES = {"calls": "celery", "checkers": "checkers"}

# Those of this process, while `problembook worker` runs in it.
senders: list[Sender] = []
check_runners: list[CheckRunner] = []


@app.task
def send_call(call: int) -> None:
    senders[-1].run(Sender.send_call, call)


@app.task
def submit_job(job: int) -> None:
    senders[-1].run(Sender.submit_job, job)


@app.task
def poll_job(job: int) -> None:
    senders[-1].run(Sender.poll_job, job)


@app.task(queue=QUEUES["checkers"])
def run_check(check: int) -> None:
    check_runners[-1].run(check)
