import subprocess
import sys

import pytest

from tests.installation import Installation

CHECK = """
import sys, django
from django.core.management import call_command
django.setup()
call_command("check", deploy=True, fail_level="WARNING")
print(sorted({"fido2", "jwt", "oauthlib", "qrcode"} & set(sys.modules)))
"""


@pytest.mark.slow
def test_an_https_site_passes_the_deployment_checks_and_loads_no_unused_protocol(tmp_path):
    env = Installation(tmp_path, URL="https://problems.example.org").env
    env["DJANGO_SETTINGS_MODULE"] = "problembook.settings"
    result = subprocess.run([sys.executable, "-P", "-c", CHECK], env=env, capture_output=True, text=True)
    assert (result.stderr, result.stdout) == ("", "System check identified no issues (1 silenced).\n[]\n")


def test_the_content_security_policy_allows_only_the_sites_own_files(client, db):
    policy = client.get("/accounts/login/")["Content-Security-Policy"]
    directives = dict(each.split(" ", 1) for each in policy.split("; "))
    assert directives.pop("img-src") == "'self' data:"
    assert set(directives.values()) == {"'self'", "'none'"}
    assert {directives[name] for name in ("default-src", "base-uri", "frame-ancestors")} == {"'none'"}
