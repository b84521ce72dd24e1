from evaluations.models.attempts import Attempt, Grader, Prompt, Response, ScreeningWaiver
from evaluations.models.calls import Call, RemoteJob, Worker
from evaluations.models.catalogue import Configuration, Model
from evaluations.models.chats import Chat, ChatComment, ChatReply, Turn
from evaluations.models.checks import Check
from evaluations.models.projects import Budget, Destination, Lineup, Rule
from evaluations.models.proofs import LabelledProof, Marking, Trial, TrialVote
from evaluations.models.stages import Entrant, Slot, Stage
from evaluations.models.verdicts import AnswerGroup, AuditCheck, NewVerdicts, Verdict, Vote

__all__ = [
    "AnswerGroup",
    "Attempt",
    "AuditCheck",
    "Budget",
    "Call",
    "Chat",
    "ChatComment",
    "ChatReply",
    "Check",
    "Configuration",
    "Destination",
    "Entrant",
    "Grader",
    "LabelledProof",
    "Lineup",
    "Marking",
    "Model",
    "NewVerdicts",
    "Prompt",
    "RemoteJob",
    "Response",
    "Rule",
    "ScreeningWaiver",
    "Slot",
    "Stage",
    "Trial",
    "TrialVote",
    "Turn",
    "Verdict",
    "Vote",
    "Worker",
]
