"""What is known of each provider without importing its SDK."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    label: str
    provider: str
    base_url: str
    key_env: str  # Where such a key is usually kept. Empty for a server that usually needs none.


PRESETS = {
    "openai": Preset("OpenAI", "openai", "https://api.openai.com/v1", "OPENAI_API_KEY"),
    "anthropic": Preset("Anthropic", "anthropic", "https://api.anthropic.com", "ANTHROPIC_API_KEY"),
    "gemini": Preset("Gemini", "gemini", "https://generativelanguage.googleapis.com", "GEMINI_API_KEY"),
    "openrouter": Preset(
        "OpenRouter", "openai-compatible", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"
    ),
    "deepseek": Preset("DeepSeek", "openai-compatible", "https://api.deepseek.com", "DEEPSEEK_API_KEY"),
    "xai": Preset("xAI", "openai-compatible", "https://api.x.ai/v1", "XAI_API_KEY"),
    "vllm": Preset("vLLM", "openai-compatible", "http://localhost:8000/v1", ""),
    "ollama": Preset("Ollama", "openai-compatible", "http://localhost:11434/v1", ""),
    "llama.cpp": Preset("llama.cpp", "openai-compatible", "http://localhost:8080/v1", ""),
    "openai-compatible": Preset("Another OpenAI-compatible server", "openai-compatible", "", ""),
}

_OPENAI_EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
EFFORTS: dict[str, tuple[str, ...]] = {
    "openai": _OPENAI_EFFORTS,
    "anthropic": ("low", "medium", "high", "xhigh", "max"),
    "gemini": ("minimal", "low", "medium", "high", "xhigh"),
    "openai-compatible": _OPENAI_EFFORTS,
    "simulated": (),
}


def is_long(max_tokens: int) -> bool:
    """Whether a call may outlast the ten minutes for which a silent connection is kept open.

    The rate of 128,000 tokens an hour is the one by which Anthropic's SDK decides this.
    """
    return max_tokens > 128_000 / 6


def supports_batches(provider: str) -> bool:
    return provider in ("openai", "anthropic")


def runs_in_background(provider: str, effort: str, max_tokens: int) -> bool:
    return provider == "openai" and effort in ("high", "xhigh", "max") and is_long(max_tokens)
