from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management import CommandError, CommandParser

from evaluations import catalogue
from evaluations.models import Call, Model
from evaluations.providers import PRESETS
from problembook.commands import SiteCommand, dollars_argument, project_named
from problembook.money import plain_dollars


def price_argument(text: str) -> list[int]:
    if text.count(",") != 1:
        raise ArgumentTypeError("give two prices with a comma between, such as 1.25,10")
    return [dollars_argument(part) for part in text.split(",")]


def add_settings(parser: ArgumentParser, *, new: bool) -> None:
    parser.add_argument("name")
    if new:
        parser.add_argument("--provider", required=True, choices=PRESETS)
    parser.add_argument("--model-id", required=new, metavar="ID", help="the provider's own name for it")
    parser.add_argument("--base-url", metavar="URL")
    parser.add_argument("--api-key-env", metavar="VAR", help="the environment variable that holds the key")
    parser.add_argument(
        "--price", type=price_argument, metavar="IN,OUT", help="US dollars for a million tokens"
    )
    parser.add_argument("--concurrency", type=int, metavar="N")
    parser.add_argument("--max-tokens", type=int, metavar="N")
    parser.add_argument("--effort", metavar="LEVEL")
    parser.add_argument("--weights", choices=Model.Weights.values)
    parser.add_argument("--parameters", metavar="BILLIONS", help="its size")
    if not new:
        parser.add_argument("--project", metavar="SLUG", help="for the weights and size of one run elsewhere")


class Command(SiteCommand):
    help = "Add, change, list or test the site's models. Every project can use them."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add_settings(actions.add_parser("add", help="add a model"), new=True)
        add_settings(actions.add_parser("change", help="change a model's settings"), new=False)
        actions.add_parser("list", help="print each model and its settings")
        actions.add_parser("test", help="send a model one small question").add_argument("name")

    def handle(self, *, action: str, **options: Any) -> None:
        if action == "list":
            for model in Model.objects.of_site():
                self.stdout.write(_describe(model))
        elif action == "test":
            self._test(catalogue.model_named(options["name"]))
        elif options.get("project"):
            _describe_external(options)
        else:
            self._save(options, new=action == "add")

    def _save(self, options: dict[str, Any], *, new: bool) -> None:
        options["input_price"], options["output_price"] = options["price"] or (None, None)
        settings = {name: options[name] for name in catalogue.SETTINGS if options[name] is not None}
        if new:
            model = catalogue.add_model(options["provider"], settings, by=None)
        else:
            model = catalogue.change_model(catalogue.model_named(options["name"]), settings, by=None)
        self.say(_describe(model))
        if not new and {"max_tokens", "effort"} & settings.keys():
            self.say("A stage that already has replies from this model keeps its old settings.")
        if not model.is_priced:
            self.say(
                f"It cannot be run until it has a price: problembook model change {model} --price IN,OUT"
            )

    def _test(self, model: Model) -> None:
        from evaluations.runner.worker import work_until  # Celery is slow to load, and the rest needs none.

        call = catalogue.start_test(model)
        work_until(
            lambda: not Call.objects.unfinished().filter(pk=call.pk).exists(),
            self.say,
            purposes=[call.purpose],
        )
        call.refresh_from_db()
        if call.response is None:
            raise CommandError(call.trouble)
        self.stdout.write(call.response.text)


def _describe_external(options: dict[str, Any]) -> None:
    model = Model.objects.filter(project=project_named(options["project"]), name=options["name"]).first()
    if model is None:
        raise CommandError(f"That project runs no model named {options['name']!r} elsewhere.")
    given = {name: options[name] for name in catalogue.DESCRIPTION if options[name] is not None}
    if not given:
        raise CommandError("A model that is run elsewhere has only --weights and --parameters.")
    catalogue.describe(model, given, by=None)


def _describe(model: Model) -> str:
    prices = (model.input_price, model.output_price)
    price = " and ".join(f"${plain_dollars(each)}" for each in prices if each is not None)
    return (
        f"{model}: {model.model_id} at {model.base_url or 'no address'}, up to {model.max_tokens} tokens, "
        + (f"{price} for a million in and out" if model.is_priced else "price unknown")
        + (f". Paused: {model.paused_because}" if model.paused_because else ".")
    )
