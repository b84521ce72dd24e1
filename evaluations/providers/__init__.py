"""Thin adapters on the providers' official SDKs. Importing this package imports none of them."""

from evaluations.providers.base import (
    Endpoint,
    Fault,
    Message,
    OnDelta,
    Provider,
    ProviderError,
    RemoteJobs,
    Reply,
    Request,
    Stop,
    Usage,
)
from evaluations.providers.catalogue import EFFORTS, PRESETS, Preset, runs_in_background, supports_batches
from evaluations.providers.prices import known_price
from evaluations.providers.registry import connect

__all__ = [
    "EFFORTS",
    "PRESETS",
    "Endpoint",
    "Fault",
    "Message",
    "OnDelta",
    "Preset",
    "Provider",
    "ProviderError",
    "RemoteJobs",
    "Reply",
    "Request",
    "Stop",
    "Usage",
    "connect",
    "known_price",
    "runs_in_background",
    "supports_batches",
]
