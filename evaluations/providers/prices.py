"""List prices, from the data that ships with genai-prices."""

import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from genai_prices.types import ModelPrice, Provider

_HOSTS_OF_OWN_SERVERS = {"modal"}


def known_price(
    provider: str, base_url: str, model_id: str, *, max_input_tokens: int | None = None
) -> tuple[Decimal, Decimal] | None:
    """US dollars per million input and output tokens, or None unless this seller lists this model.

    Each is the highest that applies at any time of day, to a prompt of any length up to `max_input_tokens`.
    """
    seller = None if provider == "simulated" else _seller(base_url)
    model = seller and seller.find_model(model_id.lower().removeprefix("models/"))
    if not seller or not model:
        return None
    now = datetime.now(UTC)
    prices = [model.get_prices(now + timedelta(minutes=minutes)) for minutes in range(0, 24 * 60, 15)]
    # OpenAI writes prompts to its cache unasked, and may charge more for that than for plain input.
    input_units = ["input_mtok", "cache_write_mtok"] if seller.id == "openai" else ["input_mtok"]
    input_rates = _rates(prices, input_units, max_input_tokens)
    output_rates = _rates(prices, ["output_mtok", "output_reasoning_mtok"], max_input_tokens)
    return (max(input_rates), max(output_rates)) if input_rates and output_rates else None


def _seller(base_url: str) -> "Provider | None":
    from genai_prices.data import providers

    for seller in providers:
        match = re.match(seller.api_pattern, base_url)
        # Some patterns would also match the beginning of another host's name.
        if match and urlsplit(match[0]).hostname == urlsplit(base_url).hostname:
            return None if seller.id in _HOSTS_OF_OWN_SERVERS else seller
    return None


def _rates(prices: "list[ModelPrice]", units: list[str], max_input_tokens: int | None) -> list[Decimal]:
    rates = []
    for rate in (vars(price).get(unit) for price in prices for unit in units):
        if isinstance(rate, Decimal):
            rates.append(rate)
        elif rate is not None:
            tiers = (
                tier for tier in rate.tiers if max_input_tokens is None or tier.start <= max_input_tokens
            )
            rates += [rate.base, *(tier.price for tier in tiers)]
    return rates
