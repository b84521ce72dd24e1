"""What calls cost. Prices are per million tokens."""

from evaluations.models import Configuration, Model
from evaluations.providers import supports_batches

# Chat templates add tokens of their own to a prompt.
TEMPLATE_TOKENS = 256

Prices = tuple[int, int]


def cost(prices: Prices, input_tokens: int, output_tokens: int) -> int:
    return -(-(prices[0] * input_tokens + prices[1] * output_tokens) // 1_000_000)


def worst_case(model: Model, prices: Prices, prompt_bytes: int, configuration: Configuration) -> int:
    """No token is shorter than a byte."""
    input_tokens = prompt_bytes + TEMPLATE_TOKENS + model.extra_input_tokens
    return cost(prices, input_tokens, configuration.max_tokens + model.extra_output_tokens)


def prices_of(model: Model, *, batch: bool = False) -> Prices:
    if model.input_price is None or model.output_price is None:
        raise ValueError(f"{model} has no price.")
    divisor = 2 if batch and supports_batches(model.provider) else 1
    return -(-model.input_price // divisor), -(-model.output_price // divisor)
