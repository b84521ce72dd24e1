"""What every adapter promises, checked through its real SDK."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from evaluations.providers import (
    Endpoint,
    Fault,
    Message,
    ProviderError,
    Request,
    Stop,
    Usage,
    adapter,
    connect,
    transport,
)
from tests.evaluations.providers.calls import FAULTS, KEY, always, ask, error_of
from tests.standin import Answer, Failure, Raw
from tests.standin.chat import ChatCompletions
from tests.standin.gemini import GenerateContent
from tests.standin.http import encode, json_response
from tests.standin.messages import Messages
from tests.standin.responses import Responses

PROTOCOLS = {kind.provider: kind() for kind in (Responses, Messages, GenerateContent, ChatCompletions)}


def watch(provider):
    deltas = []
    reply = provider.complete(ask(), lambda *delta: deltas.append(delta))
    return reply, deltas


def test_a_reply_has_text_reasoning_usage_and_origin(standin, provider, on_delta):
    standin.script = always(Answer("It is $42$.\u2028∎", "6·7", input_tokens=11, output_tokens=30))
    reply = provider.complete(ask("Plücker?"), on_delta)
    assert (reply.text, reply.reasoning, reply.stop) == ("It is $42$.\u2028∎", "6·7", Stop.FINISHED)
    assert reply.usage == Usage(11, 30, 15)
    assert reply.served_model == "solver"
    assert reply.provider_id
    assert [(seen.model, seen.prompt, seen.api_key) for seen in standin.requests] == [
        ("solver", "Plücker?", KEY)
    ]


@pytest.mark.parametrize("text", ["So far", ""])
@pytest.mark.parametrize("stop", [Stop.CUT_OFF, Stop.REFUSED])
def test_an_unfinished_answer_is_a_reply_with_its_cost(standin, provider, on_delta, stop, text):
    standin.script = always(Answer(text, stop=stop))
    reply = provider.complete(ask(), on_delta)
    assert (reply.text, reply.stop, reply.usage) == (text, stop, Usage(10, 20))


def test_a_conversation_is_sent_in_order(standin, provider, name):
    messages = [Message("user", "a"), Message("assistant", "b"), Message("user", "c")]
    provider.complete(Request("solver", messages, 100))
    (seen,) = standin.requests
    turns = seen.body.get("input") or seen.body.get("messages") or seen.body["contents"]
    assert [turn["role"] for turn in turns] == ["user", "model" if name == "gemini" else "assistant", "user"]
    assert seen.prompt == "c"


def test_pieces_are_shown_once_and_in_order(standin, provider):
    standin.script = always(Answer("abc", "xyz"))
    assert watch(provider)[1] == [("", "x"), ("", "y"), ("", "z"), ("a", ""), ("b", ""), ("c", "")]


def test_a_faulty_watcher_does_not_cost_the_reply(provider, caplog):
    assert provider.complete(ask(), lambda text, reasoning: 1 / 0).text == "42"
    assert caplog.text.count("Could not show a partial reply") == 1


def test_a_watcher_can_abandon_the_call(provider):
    def abandon(text, reasoning):
        raise ProviderError(Fault.BROKEN, "Stopped.")

    assert error_of(provider.complete, ask(), abandon).message == "Stopped."


def test_an_unwatched_call_streams_only_if_it_is_long(standin, provider):
    provider.complete(ask(max_tokens=21_000))
    provider.complete(ask(max_tokens=22_000))
    assert [seen.streaming for seen in standin.requests] == [False, True]


def test_a_whole_reply_is_accepted_in_place_of_a_stream(standin, provider, name):
    standin.script = always(json_response(PROTOCOLS[name].reply("solver", Answer("42"))))
    reply, deltas = watch(provider)
    assert (reply.text, reply.usage, deltas) == ("42", Usage(10, 20), [("42", "")])


@pytest.mark.parametrize("kind", FAULTS)
def test_a_failure_is_classified_and_never_sent_again(standin, provider, on_delta, kind):
    standin.script = always(Failure(kind))
    assert error_of(provider.complete, ask(), on_delta).fault is FAULTS[kind]
    assert len(standin.requests) == 1


def test_the_wait_is_passed_on(standin, provider):
    standin.script = always(Failure("rate-limited", retry_after=7.5))
    assert error_of(provider.complete, ask()).retry_after == 7.5


@pytest.mark.parametrize("body", [b"", b"{}", b"[]", b"null", b'"ok"', b'{"choices": 3}', b"[" * 5000])
def test_a_200_that_is_no_reply_is_broken(standin, provider, on_delta, body):
    standin.script = always(Raw(body))
    assert error_of(provider.complete, ask(), on_delta).fault is Fault.BROKEN


def test_a_stream_cut_anywhere_is_broken_or_whole(standin, provider, name):
    provider.complete(ask(max_tokens=50_000))
    opening, deltas, closing = PROTOCOLS[name].stream(standin.requests[0], Answer("abc", "xyz"))
    stream = opening + b"".join(deltas) + closing
    outcomes = set()
    for end in [*range(1, len(stream), len(stream) // 25), len(stream)]:
        standin.script = always(Raw([stream[:end]], drop=bool(end % 2)))
        try:
            outcomes.add(watch(provider)[0].text)
            assert end > len(stream) - len(closing)
        except ProviderError as error:
            outcomes.add(error.fault)
    assert outcomes == {"abc", Fault.BROKEN}


def test_a_connection_lost_after_the_terminal_event_costs_nothing(standin, provider, name):
    def script(seen):
        opening, deltas, closing = PROTOCOLS[name].stream(seen, Answer("42"))
        return Raw([opening + b"".join(deltas) + closing.removesuffix(b"data: [DONE]\n\n")], drop=True)

    standin.script = script
    reply, _ = watch(provider)
    assert (reply.text, reply.usage) == ("42", Usage(10, 20))


@pytest.mark.parametrize(("pieces", "fault"), [(0, Fault.RATE_LIMITED), (1, Fault.BROKEN)])
def test_an_error_in_a_stream_is_free_only_before_any_output(standin, provider, name, pieces, fault):
    def script(seen):
        opening, deltas, _ = PROTOCOLS[name].stream(seen, Answer("abc"))
        error = PROTOCOLS[name].error(Failure("rate-limited"))[1]
        return Raw([opening + b"".join(deltas[:pieces]) + b"data: %b\n\n" % encode(error)])

    standin.script = script
    assert error_of(watch, provider).fault is fault


def test_any_text_can_be_stored(standin, provider, on_delta):
    standin.script = always(Answer("a\0b\udc00c\ud800", "\ud800x"))
    reply = provider.complete(ask("\ud800?"), on_delta)
    assert (reply.text, reply.reasoning) == ("a\ufffdb\ufffdc\ufffd", "\ufffdx")
    assert standin.requests[0].prompt == "\ufffd?"


def test_a_surrogate_pair_split_over_two_chunks_survives(standin, provider):
    standin.script = always(Answer("x\ud835\udd3dy", chunks=2))
    reply, deltas = watch(provider)
    assert reply.text == "x𝔽y"
    assert deltas == [("x", ""), ("𝔽y", "")]


def test_raw_bytes_and_odd_names_can_be_stored(standin, provider, name):
    body = encode(PROTOCOLS[name].reply("m\0\ud800" + "m" * 500, Answer("a?b")))
    standin.script = always(Raw(body.replace(b"?", b"\xff\0")))
    reply = provider.complete(ask())
    assert reply.text == "a\ufffd\ufffdb"
    assert reply.served_model == "m\ufffd\ufffd" + "m" * 197


@pytest.mark.parametrize(
    "usage",
    [
        {"report_usage": False},
        {"input_tokens": -1},
        {"input_tokens": 0},
        {"output_tokens": 0},
        {"output_tokens": 2**63},
        {"output_tokens": 1.5},
        {"output_tokens": float("inf")},
    ],
    ids=str,
)
def test_missing_or_absurd_usage_is_none(standin, provider, on_delta, usage):
    standin.script = always(Answer("42", **usage))
    reply = provider.complete(ask(), on_delta)
    assert (reply.text, reply.usage) == ("42", None)


@pytest.mark.parametrize("status", [200, 401])
def test_a_message_is_short_storable_and_without_the_key(standin, provider, on_delta, status):
    error = {"code": 401, "message": f"No key {KEY}\0\ud800 " + KEY * 100}
    standin.script = always(json_response({"error": error}, status))
    message = error_of(provider.complete, ask(), on_delta).message
    assert message.startswith("The provider did not accept the API key")
    assert "No key [API key]\ufffd\ufffd" in message
    assert KEY[:3] not in message
    assert len(message) <= 600


def test_a_closed_port_is_unreachable(name):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        error = error_of(connect(Endpoint(name, f"http://{address}", KEY)).complete, ask())
    assert error.fault is Fault.UNREACHABLE
    assert address in error.message


def test_a_call_ends_at_its_deadline_even_if_chunks_keep_coming(standin, provider, on_delta, monkeypatch):
    monkeypatch.setattr(adapter, "GRACE_SECONDS", 0.1)
    standin.script = always(Answer("x" * 1000, delay=20, chunks=1000))
    error = error_of(provider.complete, ask(max_tokens=0), on_delta)
    assert (error.fault, error.message) == (Fault.BROKEN, "The provider did not finish its reply in time.")


def test_a_silent_stream_is_given_up(standin, provider, monkeypatch):
    monkeypatch.setattr(transport, "SILENCE_SECONDS", 0.05)
    standin.script = always(Answer("42", delay=20))
    assert "in time" in error_of(watch, provider).message


def test_an_endless_reply_is_given_up(standin, provider, on_delta, monkeypatch):
    monkeypatch.setattr(transport, "MAX_REPLY_BYTES", 5000)
    standin.script = always(Answer("x" * 6000))
    error = error_of(provider.complete, ask(), on_delta)
    assert (error.fault, error.message) == (Fault.BROKEN, "The reply was longer than 5,000 bytes.")


def test_threads_share_an_adapter_and_each_gets_its_own_reply(standin, provider):
    standin.script = lambda seen: Answer(seen.prompt, delay=0.05)
    prompts = [str(number) for number in range(120)]
    with ThreadPoolExecutor(len(prompts)) as pool:
        replies = pool.map(lambda text: provider.complete(ask(text, max_tokens=int(text) * 300 + 1)), prompts)
    assert [reply.text for reply in replies] == prompts
