"""The services that people can sign in with. ORCID speaks OpenID Connect like any other."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

Provider = dict[str, Any]


def configured_providers(env: Any) -> list[Provider]:
    """In the form that allauth's settings take."""
    providers = [
        _provider(env, "ORCID", "ORCID", "https://orcid.org", scope=["openid"], is_orcid=True),
        _provider(env, "OIDC", env.str("OIDC_NAME", "your institute"), "", oauth_pkce_enabled=True),
    ]
    return [provider for provider in providers if provider]


def _provider(env: Any, prefix: str, name: str, usual_url: str, **options: Any) -> Provider | None:
    names = [f"{prefix}_{part}" for part in ("CLIENT_ID", "CLIENT_SECRET", "URL")]
    client_id, secret, url = given = [env.str(each, "") for each in names]
    if not any(given):
        return None
    url = (url or usual_url).rstrip("/")
    for variable, value in zip(names, (client_id, secret, url), strict=True):
        if not value:
            raise ImproperlyConfigured(f"Signing in with {name} needs PROBLEMBOOK_{variable} too.")
    address = urlsplit(url)
    if address.scheme != "https" and address.hostname not in ("localhost", "127.0.0.1", "::1"):
        raise ImproperlyConfigured(f"PROBLEMBOOK_{prefix}_URL must start with https://.")
    return {
        "provider_id": address.netloc,  # Another service's user 1 is another person.
        "name": name,
        "client_id": client_id,
        "secret": secret,
        "settings": {"server_url": url, **options},
    }


def providers() -> dict[str, Provider]:
    configured: Any = settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]["APPS"]
    return {provider["provider_id"]: provider for provider in configured}
