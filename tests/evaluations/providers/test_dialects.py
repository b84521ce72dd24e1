"""What is particular to each provider's requests and replies."""

import pytest

from evaluations.providers import PRESETS, Endpoint, Fault, Stop, Usage, connect
from tests.evaluations.providers.calls import always, ask, error_of, only
from tests.standin import Answer, Raw
from tests.standin.http import json_response
from tests.standin.messages import Messages
from tests.standin.protocol import data_event
from tests.standin.responses import Responses

OPENAI = {"max_output_tokens": 10_000, "store": False, "stream": False}
PLAIN = {"max_tokens": 10_000}
ANTHROPIC = PLAIN | {"stream": False}
ADAPTIVE = {"thinking": {"type": "adaptive", "display": "summarized"}, "output_config": {"effort": "high"}}
BUDGETED = {"thinking": {"type": "enabled", "budget_tokens": 6000}}


def gemini_settings(**thinking):
    config = {"thinkingConfig": {"includeThoughts": True, **thinking}} if thinking else {}
    return {"generationConfig": {"maxOutputTokens": 10_000, **config}, "store": False}


@pytest.mark.parametrize(
    ("name", "model", "effort", "settings"),
    [
        ("openai", "m", "", OPENAI),
        ("openai", "m", "none", OPENAI | {"reasoning": {"effort": "none"}}),
        ("openai", "m", "high", OPENAI | {"reasoning": {"effort": "high", "summary": "auto"}}),
        ("anthropic", "claude-opus-5", "", ANTHROPIC),
        ("anthropic", "claude-opus-4-6", "high", ANTHROPIC | ADAPTIVE),
        ("anthropic", "claude-haiku-5-5", "high", ANTHROPIC | ADAPTIVE),
        ("anthropic", "claude-haiku-4-5", "high", ANTHROPIC | BUDGETED),
        ("anthropic", "claude-opus-4-5-20251101", "high", ANTHROPIC | BUDGETED),
        ("gemini", "models/gemini-3-pro", "", gemini_settings()),
        ("gemini", "gemini-3-pro", "high", gemini_settings(thinkingLevel="HIGH")),
        ("gemini", "gemini-2.5-pro", "high", gemini_settings(thinkingBudget=24576)),
        ("openai-compatible", "m", "", PLAIN),
        ("openai-compatible", "m", "high", PLAIN | {"reasoning_effort": "high"}),
    ],
)
def test_these_settings_are_sent_and_no_others(standin, provider, model, effort, settings):
    provider.complete(ask(model=model, max_tokens=10_000, effort=effort))
    body = standin.requests[0].body
    assert {key: body[key] for key in body.keys() - {"model", "input", "messages", "contents"}} == settings


def test_openrouter_is_asked_for_hosts_that_keep_no_data():
    adapter = connect(Endpoint("openai-compatible", PRESETS["openrouter"].base_url, ""))
    body = adapter.body(ask(effort="low"), stream=False)
    assert (body["provider"], body["reasoning"]) == ({"data_collection": "deny"}, {"effort": "low"})


def chat(choice, **fields):
    return {"choices": [{"message": {"content": "42"}, "finish_reason": "stop"} | choice], **fields}


def gemini(reason):
    return {"candidates": [{"finishReason": reason}]}


def anthropic(**fields):
    return Messages().reply("m", Answer("42")) | fields


def openai(reason):
    return Responses().reply("m", Answer("")) | {
        "status": "incomplete",
        "incomplete_details": {"reason": reason},
    }


@pytest.mark.parametrize(
    ("name", "body", "stop"),
    [
        ("openai", openai("content_filter"), Stop.REFUSED),
        ("openai", openai("reasoning_deadline_exceeded"), Stop.CUT_OFF),
        ("anthropic", anthropic(stop_reason="model_context_window_exceeded"), Stop.CUT_OFF),
        ("anthropic", anthropic(stop_reason="pause_turn"), Stop.CUT_OFF),
        ("gemini", gemini("RECITATION"), Stop.REFUSED),
        (
            "gemini",
            {"candidates": [{"finishReason": "CONTINUATION", "continuationToken": "eA=="}]},
            Stop.CUT_OFF,
        ),
        ("gemini", {"promptFeedback": {"blockReason": "SAFETY"}}, Stop.REFUSED),
        ("openai-compatible", chat({"finish_reason": None}), Stop.FINISHED),
        ("openai-compatible", chat({"message": {"content": None, "refusal": "No."}}), Stop.REFUSED),
    ],
)
def test_rarer_stop_reasons(standin, provider, on_delta, body, stop):
    standin.script = always(json_response(body))
    assert provider.complete(ask(), on_delta).stop is stop
    assert len(standin.requests) == 1


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("gemini", gemini("OTHER")),
        ("anthropic", anthropic(stop_reason=None)),
        ("openai", Responses().reply("m", Answer("4")) | {"status": "in_progress"}),
        ("openai-compatible", chat({"finish_reason": "insufficient_system_resource"})),
        ("openai-compatible", chat({"finish_reason": "error"})),
        ("openai-compatible", chat({"error": {"code": 429, "message": "Slow down"}})),
        ("openai-compatible", {"error": {"code": 429}, "usage": {"completion_tokens": 900}}),
    ],
)
def test_a_reply_that_the_provider_broke_off_is_no_answer(standin, provider, body):
    standin.script = always(json_response(body))
    assert error_of(provider.complete, ask()).fault is Fault.BROKEN


@only("openai-compatible")
def test_done_without_a_finish_reason_is_no_answer(standin, provider):
    standin.script = always(
        Raw([data_event({"choices": [{"delta": {"content": "4"}}]}), b"data: [DONE]\n\n"])
    )
    assert error_of(provider.complete, ask()).fault is Fault.BROKEN


@only("openai-compatible")
def test_reasoning_under_its_other_name(standin, provider):
    standin.script = always(json_response(chat({"message": {"content": "42", "reasoning": "6·7"}})))
    assert provider.complete(ask()).reasoning == "6·7"


@only("openai-compatible")
def test_reasoning_counted_in_the_total_alone_is_billed_as_output(standin, provider):
    usage = {"prompt_tokens": 10, "completion_tokens": 2, "total_tokens": 312}
    usage["completion_tokens_details"] = {"reasoning_tokens": 300}
    standin.script = always(json_response(chat({}, usage=usage)))
    assert provider.complete(ask()).usage == Usage(10, 302, 300)


@only("anthropic")
def test_cached_input_is_input(standin, provider):
    usage = {"input_tokens": 1, "cache_read_input_tokens": 30, "cache_creation_input_tokens": None}
    standin.script = always(json_response(anthropic(usage=usage | {"output_tokens": 5})))
    assert provider.complete(ask()).usage == Usage(31, 5)


@only("openai")
def test_streamed_text_stands_if_the_last_event_leaves_it_out(standin, provider):
    delta = {"type": "response.output_text.delta", "delta": "42"}
    end = {"type": "response.completed", "response": Responses().reply("m", Answer(""))}
    standin.script = always(Raw([data_event(delta), data_event(end)]))
    assert provider.complete(ask()).text == "42"


@only("gemini")
def test_a_model_id_cannot_change_the_path(standin, provider):
    assert error_of(provider.complete, ask(model="../files?x=")).fault is Fault.MISCONFIGURED
    assert not standin.requests


@only("openai")
class TestUnverifiedOrganisation:
    @pytest.fixture(autouse=True)
    def refuse_summaries(self, standin):
        error = {"message": "Your organization must be verified to generate reasoning summaries."}
        refusal = json_response({"error": error}, 400)
        standin.script = lambda seen: refusal if "summary" in seen.body["reasoning"] else Answer("42")

    def test_calls_go_on_without_summaries(self, standin, provider):
        assert [provider.complete(ask(effort="high")).text for _ in range(2)] == ["42", "42"]
        assert len(standin.requests) == 3

    def test_so_do_background_responses(self, provider):
        job = provider.background.submit({"a": ask(effort="high")})
        assert provider.background.collect(job, ["a"])["a"].text == "42"

    def test_a_batch_can_be_sent_again(self, provider):
        def run():
            return provider.batches.collect(provider.batches.submit({"a": ask(effort="high")}), ["a"])["a"]

        assert run().fault is Fault.NOT_RUN
        assert run().text == "42"
