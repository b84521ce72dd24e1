from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from genai_prices import Usage, calc_price

from evaluations.providers import PRESETS, known_price


def price(preset, model, **options):
    return known_price(PRESETS[preset].provider, PRESETS[preset].base_url, model, **options)


def test_a_flat_price():
    assert price("openai", "gpt-4o-2024-08-06") == (Decimal("2.5"), Decimal(10))


@pytest.mark.parametrize(
    ("preset", "model"),
    [
        ("openai", "gpt-5.5"),
        ("anthropic", "claude-opus-4-6"),
        ("gemini", "gemini-2.5-pro"),
        ("deepseek", "deepseek-v4-pro"),
        ("openrouter", "openai/gpt-5"),
        ("xai", "grok-4"),
    ],
)
def test_the_price_is_the_highest_of_any_hour_and_prompt_length(preset, model):
    now = datetime.now(UTC)
    bills = [
        calc_price(
            Usage(input_tokens=10**6, output_tokens=10**6),
            model,
            provider_api_url=PRESETS[preset].base_url,
            genai_request_timestamp=now + timedelta(hours=hours),
        )
        for hours in range(24)
    ]
    highest = max(bill.input_price for bill in bills), max(bill.output_price for bill in bills)
    assert price(preset, model) == highest


def test_short_prompts_get_the_lower_tier():
    assert price("openai", "gpt-5.5", max_input_tokens=100_000) < price("openai", "gpt-5.5")


def test_cache_writes_that_openai_makes_unasked_are_covered():
    usage = Usage(input_tokens=10**6, cache_write_tokens=10**6)
    assert price("openai", "gpt-5.6")[0] >= calc_price(usage, "gpt-5.6", provider_id="openai").input_price


@pytest.mark.parametrize(
    ("provider", "address", "model"),
    [
        ("openai", PRESETS["openai"].base_url, "no-such-model"),
        ("openai", "http://127.0.0.1:8000/v1", "gpt-4o"),
        ("openai", "https://api.openai.com.example.org/v1", "gpt-4o"),
        ("openai-compatible", PRESETS["ollama"].base_url, "deepseek-chat"),
        ("openai-compatible", "", "gpt-4o"),
        ("simulated", PRESETS["openai"].base_url, "gpt-4o"),
    ],
)
def test_a_price_is_never_guessed(provider, address, model):
    assert known_price(provider, address, model) is None
