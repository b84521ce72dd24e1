"""What the four wire formats share: how a scripted result becomes an HTTP response."""

from abc import ABC, abstractmethod
from uuid import uuid4

from tests.standin.http import encode, json_response
from tests.standin.script import REFUSALS, Answer, Failure, Raw

HTML = {"content-type": "text/html"}
UNFINISHED = Answer("The first half of an answer")


def new_id(prefix):
    return prefix + uuid4().hex


def data_event(document):
    return b"data: %b\n\n" % encode(document)


def named_event(name, **fields):
    return b"event: %b\n%b" % (name.encode(), data_event({"type": name, **fields}))


class Protocol(ABC):
    provider: str

    def prompt(self, body):
        return last_user_turn(body["messages"])["content"]

    @abstractmethod
    def reply(self, model, answer):
        """The body of a whole reply."""

    @abstractmethod
    def stream(self, seen, answer):
        """The bytes that open a stream, a list with those of each delta, and those that close it."""

    @abstractmethod
    def error(self, failure):
        """The status and body with which a request is turned down."""

    def error_event(self):
        return data_event(self.error_in_body())

    def error_in_body(self):
        return self.error(Failure("server-error"))[1]

    def respond(self, seen):
        result = seen.result
        if isinstance(result, Raw):
            return result
        if isinstance(result, Answer):
            if not seen.streaming:
                return json_response(self.reply(seen.model, result), delay=result.delay)
            return Raw(_chunks(*self.stream(seen, result)), delay=result.delay)
        if not seen.streaming or result.kind in (*REFUSALS, "garbage"):
            return self.fail(result)
        opening, deltas, _ = self.stream(seen, UNFINISHED)
        ending = self.error_event() if result.kind == "error-in-body" else b""
        return Raw(_chunks(opening, deltas, ending), delay=result.delay, drop=result.kind == "dropped")

    def fail(self, failure):
        delay = failure.delay
        match failure.kind:
            case "dropped":
                return Raw(b"", delay=delay, drop=True)
            case "truncated":
                return Raw(encode(self.reply("model", UNFINISHED))[:60], delay=delay)
            case "error-in-body":
                return json_response(self.error_in_body(), delay=delay)
            case "garbage":
                return Raw(b"<html>\xff\x00Sign in to this network</html>", headers=HTML, delay=delay)
            case "gateway-timeout":
                return Raw(b"<html><h1>504 Gateway Time-out</h1></html>", 504, HTML, delay)
        status, body = self.error(failure)
        return json_response(body, status, headers=self.retry_headers(failure), delay=delay)

    def retry_headers(self, failure):
        return {} if failure.retry_after is None else {"retry-after": f"{failure.retry_after:g}"}


def last_user_turn(turns):
    return next(turn for turn in reversed(turns) if turn["role"] == "user")


def _chunks(opening, deltas, closing):
    chunks = list(deltas) or [b""]
    chunks[0] = opening + chunks[0]
    chunks[-1] += closing
    return chunks
