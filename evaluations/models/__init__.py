from evaluations.models.attempts import Attempt, Grader, Prompt, Response, ScreeningWaiver
from evaluations.models.calls import Call, RemoteJob, Worker
from evaluations.models.catalogue import Configuration, Model
from evaluations.models.chats import Chat, ChatComment, ChatReply, Turn
from evaluations.models.projects import Budget, Destination, Lineup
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
    "Configuration",
    "Destination",
    "Entrant",
    "Grader",
    "Lineup",
    "Model",
    "NewVerdicts",
    "Prompt",
    "RemoteJob",
    "Response",
    "ScreeningWaiver",
    "Slot",
    "Stage",
    "Turn",
    "Verdict",
    "Vote",
    "Worker",
]
