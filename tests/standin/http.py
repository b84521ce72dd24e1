"""Just enough HTTP/1.1 to hold thousands of connections at little cost."""

import asyncio
import json
from dataclasses import dataclass
from email import policy
from email.parser import BytesParser

from tests.standin.script import Raw


@dataclass(frozen=True)
class Incoming:
    method: str
    path: str
    headers: dict[str, str]
    body: bytes

    @property
    def api_key(self):
        bearer = self.headers.get("authorization", "").removeprefix("Bearer ")
        return self.headers.get("x-goog-api-key") or self.headers.get("x-api-key") or bearer

    def json(self):
        return json.loads(self.body)

    def upload(self):
        head = f"Content-Type: {self.headers['content-type']}\r\n\r\n".encode()
        form = BytesParser(policy=policy.HTTP).parsebytes(head + self.body)
        return next(part.get_payload(decode=True) for part in form.iter_parts() if part.get_filename())


def encode(document):
    return json.dumps(document).encode()


def json_response(document, status=200, **options):
    return Raw(encode(document), status, **options)


def json_lines(documents):
    return b"".join(encode(document) + b"\n" for document in documents)


async def read_request(reader):
    request_line, *lines = (await reader.readuntil(b"\r\n\r\n"))[:-4].decode("latin-1").split("\r\n")
    method, target, _ = request_line.split(" ")
    headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
    body = await reader.readexactly(int(headers.get("content-length", 0)))
    return Incoming(method, target.partition("?")[0], headers, body)


async def write_response(writer, response):
    if isinstance(response.body, list):
        await _write_chunks(writer, response)
        return
    if response.delay:
        await asyncio.sleep(response.delay)
    if not response.drop:
        framing = {"content-type": "application/json", "content-length": len(response.body)}
        writer.write(_head(response, framing) + response.body)


async def _write_chunks(writer, response):
    writer.write(_head(response, {"content-type": "text/event-stream", "transfer-encoding": "chunked"}))
    now = asyncio.get_running_loop().time
    start = now()
    for number, chunk in enumerate(response.body, 1):
        if response.delay:
            await asyncio.sleep(start + response.delay * number / len(response.body) - now())
        if writer.is_closing():
            return
        writer.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
    if not response.drop:
        writer.write(b"0\r\n\r\n")


def _head(response, framing):
    fields = "".join(f"{name}: {value}\r\n" for name, value in (framing | response.headers).items())
    return f"HTTP/1.1 {response.status} Status\r\n{fields}\r\n".encode("latin-1")
