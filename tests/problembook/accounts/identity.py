"""An OpenID Connect provider on loopback, which signs in whoever `claims` describes."""

import hashlib
import json
import secrets
import threading
import time
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt

SECRET = "the client's secret"


class IdentityProvider(ThreadingHTTPServer):
    def __init__(self, **claims):
        super().__init__(("127.0.0.1", 0), Handler)
        self.claims, self.asked = claims, {}
        self.client = self.audience = secrets.token_hex(4)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def variables(self, prefix):
        return {
            f"{prefix}_URL": self.url,
            f"{prefix}_CLIENT_ID": self.client,
            f"{prefix}_CLIENT_SECRET": SECRET,
        }

    def authorize(self, url):
        """Where the person is sent back to."""
        self.asked, self.code = dict(parse_qsl(urlsplit(url).query)), secrets.token_hex()
        return f"{self.asked['redirect_uri']}?{urlencode({'code': self.code, 'state': self.asked['state']})}"

    def tokens_for(self, form):
        proof = urlsafe_b64encode(hashlib.sha256(form.get("code_verifier", "").encode()).digest())
        proven = self.asked.get("code_challenge") in (None, proof.decode().rstrip("="))
        if not proven or (form["code"], form["client_secret"]) != (self.code, SECRET):
            return None
        claims = self.claims | {"iss": self.url, "aud": self.audience, "exp": int(time.time()) + 60}
        return {"access_token": "access", "id_token": jwt.encode(claims, SECRET * 2)}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider = self.server
        match urlsplit(self.path).path:
            case "/.well-known/openid-configuration":
                names = ("authorization", "token", "userinfo")
                endpoints = {f"{name}_endpoint": f"{provider.url}/{name}" for name in names}
                self.reply(200, endpoints | {"issuer": provider.url, "jwks_uri": f"{provider.url}/keys"})
            case "/authorization":
                self.reply(302, Location=provider.authorize(self.path))
            case "/userinfo":
                self.reply(200, provider.claims)
            case _:
                self.reply(404)

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        tokens = self.server.tokens_for(form)
        self.reply(200 if tokens else 400, tokens)

    def reply(self, status, body=None, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass
