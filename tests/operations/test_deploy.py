"""The files in deploy/, each given to the program that reads it."""

import json
import re
import shlex
import shutil
import ssl
import subprocess
from http.client import HTTPSConnection
from pathlib import Path

import httpx2
import pytest
import yaml

from problembook.tabular.limits import MAX_UPLOAD_BYTES
from tests.data_sets import PASSWORD
from tests.operations.sites import fill
from tests.programs import free_port, listens, required, wait_until

pytestmark = pytest.mark.slow

DEPLOY = Path(__file__).parents[2] / "deploy"


def arguments_of(unit):
    text = (DEPLOY / "systemd" / f"problembook-{unit}.service").read_text()
    return shlex.split(re.search("^ExecStart=(.*)", text, re.MULTILINE)[1])[1:]


class Proxied:
    """The site as the units start it, behind nginx with the shipped file. Only ports and paths differ."""

    def __init__(self, new_site):
        self.port, self.plain_port, self.inner_port = free_port(), free_port(), free_port()
        self.url = f"https://localhost:{self.port}"
        self.site = new_site(URL=self.url)
        self.folder = self.site.folder

    def start(self):
        self._start_nginx()
        self.server = self.site.start(*arguments_of("web"), "--port", self.inner_port)
        self.site.start(*arguments_of("worker"))
        wait_until(lambda: listens(self.port) and listens(self.inner_port), "nginx and the site")

    def _start_nginx(self):
        nginx = required("nginx", "nginx", "/usr/sbin/nginx")
        request = "req -x509 -newkey ed25519 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
        files = ["-keyout", self.folder / "privkey.pem", "-out", self.folder / "fullchain.pem"]
        subprocess.run([required("OpenSSL", "openssl"), *request.split(), *files], check=True)
        self.trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        shipped = re.sub(r"listen \[::\].*", "", (DEPLOY / "nginx.conf").read_text())
        for theirs, ours in {
            "/etc/letsencrypt/live/problembook.example.org": self.folder,
            "/var/log/nginx": self.folder,
            "problembook.example.org": "localhost",
            "127.0.0.1:8000": f"127.0.0.1:{self.inner_port}",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
        }.items():
            shipped = shipped.replace(theirs, str(ours))
        spools = "".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        main = "daemon off; master_process off; pid nginx.pid; events {}"
        (self.folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {spools}\n{shipped} }}")
        command = [nginx, "-p", self.folder, "-c", "nginx.conf", "-e", "nginx.log"]
        self.site.processes.append(subprocess.Popen(command))

    def client(self, address="127.0.0.1"):
        transport = httpx2.HTTPTransport(verify=self.trust, local_address=address)
        return httpx2.Client(base_url=self.url, transport=transport, follow_redirects=True, timeout=60)

    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))


def post(client, path, files=None, headers=(), **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(path).text)[1]
    headers = {"Origin": str(client.base_url).rstrip("/"), **dict(headers)}
    return client.post(path, data={"csrfmiddlewaretoken": token, **fields}, files=files, headers=headers)


@pytest.fixture
def proxied(new_site):
    return Proxied(new_site)


def test_the_first_organiser_arrives_over_https_and_no_log_has_their_links(proxied):
    proxied.start()
    link = proxied.site.run("first-link").stdout.strip()
    with proxied.client() as client:
        details = {"email": "organiser@example.org", "name": "Organiser", "password1": PASSWORD}
        joined = post(client, str(client.get(link).url), **details)
        assert "max-age" in joined.headers["Strict-Transport-Security"]
        assert all(cookie.secure for cookie in client.cookies.jar)
        assert "Sign out" in joined.text
        reset = re.search(r"/accounts/\S+", proxied.site.run("password-link", details["email"]).stdout)[0]
        client.get(reset)
        client.get("/", params={"q": "MARKED"}, headers={"Referer": link})
        assert client.get("/static/problembook/site.css").headers["Content-Encoding"] == "gzip"
        plain = client.get(f"http://localhost:{proxied.plain_port}/x", follow_redirects=False)
        assert plain.headers["Location"] == "https://localhost/x"
        wait_until(lambda: client.get("/health/").json()["worker"] == "ok", "the worker")
        proxied.server.terminate()
        assert proxied.server.wait(60) == 0
        assert client.get(link).status_code == 502
    wait_until(lambda: "GET /join/... 502" in proxied.logs(), "the access log")
    assert "GET /accounts/password/reset/... 302" in proxied.logs()
    assert not any(part in proxied.logs() for part in (link.split("/")[-2], reset[-20:], "MARKED"))


def test_an_organiser_signs_in_and_uploads_within_the_limit(proxied):
    fill(proxied.site)
    proxied.start()
    with proxied.client() as client:
        assert (
            "Sign out"
            in post(client, "/accounts/login/", login="organiser@example.org", password=PASSWORD).text
        )
        row = json.dumps({"id": "new", "statement": "Sent through the proxy?", "answer": "1"})
        padded = f"{row}{' ' * 3 * 2**20}\n"  # Past nginx's own default.
        preview = post(client, "/p/w/questions/import/", files={"file": ("q.jsonl", padded)})
        assert "Sent through the proxy?" in preview.text
    connection = HTTPSConnection("localhost", proxied.port, context=proxied.trust)
    connection.request("POST", "/p/w/questions/import/", headers={"Content-Length": MAX_UPLOAD_BYTES + 1})
    response = connection.getresponse()
    assert (response.status, b"nginx" in response.read()) == (413, True)
    connection.close()


def test_limits_go_by_the_clients_own_address_whatever_it_claims(proxied):
    proxied.start()

    def is_limited(client, number):
        claimed = {"X-Forwarded-For": f"127.1.0.{number % 250}"}
        response = post(client, "/accounts/login/", headers=claimed, login="", password="")
        return response.status_code == 429

    with proxied.client("127.0.0.2") as eager, proxied.client("127.0.0.3") as other:
        assert any(is_limited(eager, number) for number in range(1000))
        assert not is_limited(other, 0)


def test_systemd_accepts_the_units_with_their_shared_hardening(tmp_path):
    analyze = required("systemd", "systemd-analyze")
    shutil.copytree(DEPLOY / "systemd", tmp_path, dirs_exist_ok=True)
    units = [path for path in tmp_path.iterdir() if path.is_file()]
    for unit in units:  # The program must exist.
        unit.write_text(unit.read_text().replace("/opt/problembook/bin/problembook", "/bin/true"))
    verified = subprocess.run([analyze, "verify", *units], capture_output=True, text=True)
    assert (verified.returncode, verified.stderr) == (0, "")
    for unit in tmp_path.glob("*.service"):
        subprocess.run([analyze, "security", "--offline=yes", "--threshold=40", unit], check=True)


def test_compose_accepts_its_file_and_the_site_accepts_its_commands(site, tmp_path):
    compose = [
        required("Docker Compose", "docker-compose"),
        "-f",
        shutil.copy(DEPLOY / "compose.yaml", tmp_path),
    ]
    (tmp_path / ".env").write_text("PROBLEMBOOK_URL=https://localhost\nPOSTGRES_PASSWORD=password\n")
    subprocess.run([*compose, "config", "--quiet"], check=True)
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    assert [port for each in services.values() for port in each.get("ports", [])] == ["127.0.0.1:8000:8000"]
    for name in ("web", "worker"):
        command, *flags = services[name]["command"].split()
        usage = site.run(command, "--help").stdout
        assert all(flag in usage for flag in flags if flag.startswith("--"))
