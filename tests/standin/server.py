"""The stand-in's server: one event loop in a background thread."""

import asyncio
import re
import socket
import threading
import time
from contextlib import suppress
from functools import partial

from tests.standin.chat import ChatCompletions
from tests.standin.gemini import GenerateContent
from tests.standin.http import json_response, read_request, write_response
from tests.standin.jobs import AnthropicBatches, BackgroundResponses, Job, OpenAIBatches
from tests.standin.messages import Messages
from tests.standin.responses import Responses
from tests.standin.script import Raw, Seen

BASE_PATHS = {
    "openai": "/openai/v1",
    "anthropic": "/anthropic",
    "gemini": "/gemini",
    "openai-compatible": "/compatible/v1",
}
NOT_FOUND = json_response({"error": {"type": "not_found_error", "message": "Not found"}}, 404)


class StandIn:
    """Answers each generation request as `script(seen)` says.

    The script runs on the event loop, so it must not block: give its result a delay instead.
    If it raises, the connection is dropped and leaving the `with` block raises the same error.
    """

    def __init__(self, script):
        self.script = script
        self.requests = []
        self.stored = {}  # Jobs and files that the providers hold, by id.
        self.job_failure = None  # A Failure or Raw with which to answer every request about jobs and files.
        self._errors = []
        self._background = BackgroundResponses(self._see, self.stored)
        self._routes = [(re.compile(pattern), handler) for pattern, handler in self._route_table()]

    def base_url(self, provider):
        return f"http://127.0.0.1:{self.port}{BASE_PATHS[provider]}"

    def expire_jobs(self):
        """End every running job, as when a batch's 24 hours are up."""
        for job in list(self.stored.values()):
            if isinstance(job, Job):
                job.stop("expired")

    def __enter__(self):
        listener = socket.create_server(("127.0.0.1", 0), backlog=4096)
        self.port = listener.getsockname()[1]
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=[listener], name="stand-in", daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *exc_info):
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()
        if self._errors:
            raise self._errors[0]

    def _run(self, listener):
        async def serve():
            server = await asyncio.start_server(self._converse, sock=listener, backlog=4096)
            await self._closing.wait()
            server.close()

        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(serve())

    async def _converse(self, reader, writer):
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        try:
            with suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
                while True:
                    request = await read_request(reader)
                    response = self._route(request)
                    await write_response(writer, response)
                    if response.drop or request.headers.get("connection") == "close":
                        break
        except Exception as error:
            self._errors.append(error)
        finally:
            writer.close()

    def _route(self, request):
        for pattern, handler in self._routes:
            if match := pattern.fullmatch(f"{request.method} {request.path}"):
                return handler(request, *match.groups())
        return NOT_FOUND

    def _route_table(self):
        yield "POST /compatible/v1/chat/completions", partial(self._generate, ChatCompletions())
        yield "POST /openai/v1/responses", partial(self._generate, Responses())
        yield "POST /anthropic/v1/messages", partial(self._generate, Messages())
        yield (
            "POST /gemini/v1(?:beta)?/models/(.+):(?:streamG|g)enerateContent",
            partial(self._generate, GenerateContent()),
        )
        openai, anthropic = OpenAIBatches(self._see, self.stored), AnthropicBatches(self._see, self.stored)
        for pattern, handler in {
            "GET /openai/v1/responses/{}": self._background.retrieve,
            "POST /openai/v1/responses/{}/cancel": self._background.cancel,
            "DELETE /openai/v1/responses/{}": self._background.delete,
            "POST /openai/v1/files": openai.upload,
            "GET /openai/v1/files/{}/content": openai.download,
            "DELETE /openai/v1/files/{}": openai.delete,
            "POST /openai/v1/batches": openai.create,
            "GET /openai/v1/batches/{}": openai.retrieve,
            "POST /openai/v1/batches/{}/cancel": openai.cancel,
            "POST /anthropic/v1/messages/batches": anthropic.create,
            "GET /anthropic/v1/messages/batches/{}": anthropic.retrieve,
            "GET /anthropic/v1/messages/batches/{}/results": anthropic.results,
            "POST /anthropic/v1/messages/batches/{}/cancel": anthropic.cancel,
            "DELETE /anthropic/v1/messages/batches/{}": anthropic.delete,
        }.items():
            yield pattern.format("([^/]+)"), partial(self._manage, handler)

    def _generate(self, protocol, request, model=None):
        seen = self._see(protocol, request, request.json(), model)
        return self._background.create(seen) if seen.body.get("background") else protocol.respond(seen)

    def _manage(self, handler, request, *ids):
        if failure := self.job_failure:
            return failure if isinstance(failure, Raw) else handler.__self__.protocol.fail(failure)
        return handler(request, *ids) if all(name in self.stored for name in ids) else NOT_FOUND

    def _see(self, protocol, request, body, model=None):
        seen = Seen(
            provider=protocol.provider,
            model=model or body["model"],
            prompt=protocol.prompt(body),
            body=body,
            api_key=request.api_key,
            at=time.monotonic(),
            headers=request.headers,
            streaming=bool(body.get("stream")) or request.path.endswith(":streamGenerateContent"),
        )
        seen.result = self.script(seen)
        self.requests.append(seen)
        return seen
