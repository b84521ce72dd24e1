"""A loopback stand-in for the model providers, written from their documented wire formats."""

from tests.standin.script import Answer, Failure, Raw, Seen
from tests.standin.server import StandIn

__all__ = ["Answer", "Failure", "Raw", "Seen", "StandIn"]
