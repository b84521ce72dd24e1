"""Adding, changing and testing the site's models."""

import os
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlsplit

from cryptography.fernet import InvalidToken
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import ProtectedError

from evaluations import calls
from evaluations.models import Call, Model, Prompt
from evaluations.providers import EFFORTS, PRESETS, Endpoint, Fault, ProviderError, known_price
from problembook import encryption
from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.money import parse_dollars
from problembook.projects import events
from problembook.projects.models import Project

DESCRIPTION = ("weights", "parameters")
SETTINGS = (
    *("name", "model_id", "base_url", "api_key_env", "effort", "max_tokens"),
    *("input_price", "output_price", "concurrency", *DESCRIPTION),
)
TEST_PROMPT = "What is 6 times 7? Reply with the number alone."


@transaction.atomic
def add_model(preset: str, settings: Mapping[str, Any], *, by: User | None) -> Model:
    """`preset` is a provider or a known service. `settings` may also hold an `api_key` to store."""
    service = PRESETS[preset]
    model = Model(provider=service.provider)
    given = {name: value for name, value in settings.items() if value not in (None, "")}
    address = given.get("base_url", service.base_url)
    # A service's usual variable holds that service's key, which must not go to another address.
    if "api_key" not in given and address.rstrip("/") == service.base_url.rstrip("/"):
        given.setdefault("api_key_env", service.key_env)
    _apply(model, given | {"base_url": address})
    events.record("model.added", model, by=by)
    return model


@transaction.atomic
def change_model(model: Model, settings: Mapping[str, Any], *, by: User | None) -> Model:
    model.refresh_from_db(from_queryset=Model.objects.select_for_update(no_key=True))
    settings = dict(settings)
    if settings.get("base_url", model.base_url).rstrip("/") != model.base_url:
        if model.calls.open().exists():
            raise Refusal(f"{model} has calls under way. Change its address once they have finished.")
        model.encrypted_key = model.api_key_env = ""  # The old key is not for the new address.
    if (
        settings.get("model_id", model.model_id) != model.model_id
        and model.attempts.exclude(response=None).exists()
    ):
        raise Refusal(
            f"{model} has made attempts, which count under its name. Add the other model separately."
        )
    model.paused_because, model.failures_in_a_row = "", 0
    model.resumes_at = model.resting_until = None
    _apply(model, settings)
    events.record("model.changed", model, by=by, fields=sorted(settings))
    return model


def _apply(model: Model, settings: Mapping[str, Any]) -> None:
    was_priced = model.is_priced
    for name in SETTINGS:
        setattr(model, name, settings.get(name, getattr(model, name)))
    model.base_url = model.base_url.rstrip("/")
    if settings.get("api_key"):
        model.encrypted_key, model.api_key_env = encryption.encrypt(settings["api_key"].strip()), ""
    elif model.api_key_env:
        model.encrypted_key = ""
    if model.input_price is None and model.output_price is None:
        listed = known_price(model.provider, model.base_url, model.model_id)
        model.input_price, model.output_price = map(parse_dollars, listed) if listed else (None, None)
    if was_priced and not model.is_priced:
        raise ValidationError({"output_price": "Give both prices: 0 if the model is free."})
    model.full_clean()
    if not model.is_simulated:
        _validate_address(model.base_url)
        validate_effort(model, model.effort)
    model.save()


def _validate_address(address: str) -> None:
    try:
        parts = urlsplit(address)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound:
        raise ValidationError({"base_url": "Give the server's address, such as http://localhost:8080/v1."})
    if parts.username or parts.query:
        raise ValidationError(
            {"base_url": "Members see this address, so it cannot hold a password or a query."}
        )


def validate_effort(model: Model, effort: str) -> None:
    levels = EFFORTS.get(model.provider)
    if effort and levels and effort not in levels:
        raise ValidationError({"effort": f"For {model}, the effort is one of: {', '.join(levels)}."})


@transaction.atomic
def remove_model(model: Model, *, by: User | None) -> None:
    events.record("model.removed", model, by=by, name=model.name)
    model.calls.filter(purpose=Call.Purpose.TEST).exclude(state__in=Call.OPEN).delete()
    try:
        model.delete()
    except ProtectedError:
        raise Refusal(f"{model} has been used, so it stays on record.") from None


def external_model(project: Project, name: str) -> Model:
    """The site's model of that name or, failing that, one that this project runs elsewhere."""
    model = (
        Model.objects.filter(project=project, name__iexact=name).first()
        or Model.objects.of_site().filter(name=name).first()
    )
    if model is None:
        model = Model(project=project, name=name, model_id=name, provider=Model.Provider.EXTERNAL)
        model.full_clean()
        model.save()
    if model.is_simulated:
        calls.require_callable(model, project)
    return model


@transaction.atomic
def describe(model: Model, description: Mapping[str, Any], *, by: User | None) -> Model:
    """Records the weights and size of a model that a project runs elsewhere."""
    for name in description.keys() & set(DESCRIPTION):
        setattr(model, name, description[name])
    model.full_clean()
    model.save(update_fields=DESCRIPTION)
    events.record("model.described", model, by=by, name=model.name)
    return model


def with_external(project: Project, models: Iterable[Model], names: Iterable[str]) -> list[Model]:
    """A stage's models: those of the site, and by name those that are run elsewhere."""
    chosen = list(models)
    for name in filter(None, map(str.strip, names)):
        chosen.append(external_model(project, name))
        if not chosen[-1].is_external:
            raise Refusal(f"{name} is one of the site's models. Give the one run elsewhere another name.")
    if not chosen:
        raise Refusal("Choose at least one model.")
    return chosen


def model_named(name: str) -> Model:
    known = {model.name: model for model in Model.objects.of_site()}
    if name not in known:
        raise Refusal(f"There is no model named {name!r}. The site has: {', '.join(known) or 'none yet'}.")
    return known[name]


def models_named(names: Iterable[str]) -> list[Model]:
    return [model_named(name) for name in map(str.strip, names) if name]


def resume(model: Model) -> None:
    Model.objects.filter(pk=model.pk).update(paused_because="", resumes_at=None, failures_in_a_row=0)


@transaction.atomic
def start_test(model: Model) -> Call:
    """One small question with the model's real settings, sent the way every call is."""
    under_way = model.calls.unfinished().filter(purpose=Call.Purpose.TEST).first()
    return (
        under_way
        or calls.enqueue([calls.new_call(Call.Purpose.TEST, model, Prompt.of(TEST_PROMPT), project=None)])[0]
    )


def endpoint(model: Model) -> Endpoint:
    if model.api_key_env:
        key = os.environ.get(model.api_key_env, "").strip()
        if not key:
            message = f"The environment variable {model.api_key_env} is not set where the worker runs."
            raise ProviderError(Fault.BAD_KEY, message)
    else:
        try:
            key = encryption.decrypt(model.encrypted_key) if model.encrypted_key else ""
        except InvalidToken:
            message = "The stored key was encrypted under another site secret. Enter it again."
            raise ProviderError(Fault.BAD_KEY, message) from None
    return Endpoint(model.provider, model.base_url, key)
