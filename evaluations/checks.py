"""What `problembook doctor` examines of workers, models and the sandbox."""

from collections.abc import Iterator

from django.conf import settings
from django.core.checks import CheckMessage, Error
from django.core.checks import Warning as Caution

from evaluations import catalogue, sandbox
from evaluations.checkers import KINDS, Checkers
from evaluations.models import Model, Worker
from evaluations.providers import PRESETS, ProviderError
from evaluations.runner import leases
from problembook.operations.doctor import examines
from questions.models import Question


@examines("Worker", needs_tables=True)
def worker() -> Iterator[CheckMessage]:
    if not leases.live_worker():
        # On a laptop, a site that is not running is no fault.
        yield (Error if settings.SITE_URL else Caution)(
            "None is alive, so calls to models, grading and mail wait.",
            "Start `problembook serve` or `problembook worker`, or read in its log why it stopped.",
        )
    willing = Worker.objects.filter(draining=False, seen_at__gte=leases.lease_start())
    if not settings.REDIS_URL and willing.count() > 1:
        yield Caution("Several run, but without Redis only one gets calls.", "Set PROBLEMBOOK_REDIS_URL.")


@examines("Models", needs_tables=True)
def models() -> Iterator[CheckMessage]:
    callable_models = [model for model in Model.objects.of_site() if not model.is_simulated]
    if not callable_models:
        yield Caution(
            "The site has none.", "Add one on the Site models page, or with `problembook model add`."
        )
    for model in callable_models:
        yield from _key_faults(model)
        if not model.is_priced:
            yield Error(
                f"{model} has no price, so it cannot be called.",
                f"problembook model change {model.name} --price IN,OUT",
            )
        if model.paused_because:
            yield Caution(model.obstacle, f"Mend that, and run: problembook model test {model.name}")


def _key_faults(model: Model) -> Iterator[CheckMessage]:
    cure = "Enter its key on the Site models page."
    try:
        endpoint = catalogue.endpoint(model)
    except ProviderError as error:
        yield Error(f"{model}: {error.message}", f"Set {model.api_key_env}." if model.api_key_env else cure)
        return
    keyed = {preset.base_url.rstrip("/") for preset in PRESETS.values() if preset.key_env}
    if not endpoint.api_key and model.base_url in keyed:
        yield Error(f"{model} has no key, and its provider needs one.", cure)


@examines("Proof checkers", needs_tables=True)
def proof_checkers() -> Iterator[CheckMessage]:
    """Only those that some question needs. `problembook checkers` tests them, which takes minutes."""
    needed = set(Question.objects.in_play().values_list("revision__kind", flat=True).order_by().distinct())
    with Checkers(**settings.CHECKERS) as checkers:
        for kind in (kind for kind in KINDS if kind in needed and not checkers.installed(kind)):
            yield Caution(
                f"Questions of the kind {kind} have no checker on this machine.", checkers.advice(kind)
            )


@examines("Sandbox")
def bubblewrap() -> Iterator[CheckMessage]:
    if why := sandbox.fault():
        yield Caution(
            f"Scripts and proof checkers need bubblewrap, which {why}",
            "Install bubblewrap 0.8 or later, and allow it user namespaces.",
        )
        return
    for language, command in settings.SCRIPT_LANGUAGES.items():
        try:
            sandbox.run(command, "")
        except sandbox.NoSandbox as error:
            yield Caution(f"Scripts in {language} cannot run. {error}", "Install it under /usr.")
