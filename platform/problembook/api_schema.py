"""How operations are titled in the API's description."""

from inspect import cleandoc

from drf_spectacular.openapi import AutoSchema

_USUAL = {
    "list": "list",
    "create": "add one",
    "retrieve": "read one",
    "update": "replace one",
    "partial_update": "change one",
    "destroy": "delete one",
}


class TitledSchema(AutoSchema):
    def get_summary(self) -> str:
        """From the path, such as "Questions: change one" or "Stages: forecast"."""
        resource, *rest = (word.replace("-", " ").strip("~") for word in self._tokenize_path())
        doing = _USUAL.get(getattr(self.view, "action", "")) or " ".join(rest)
        return f"{resource.capitalize()}: {doing}" if doing else resource.capitalize()

    def get_description(self) -> str:  # type: ignore[override]  # As drf-spectacular has it.
        """An action's own docstring, or else its view's. A base class's is for programmers."""
        action = getattr(self.view, getattr(self.view, "action", self.method.lower()), None)
        usual = getattr(self.view, "action", "list") in _USUAL
        return cleandoc(action.__doc__ or (usual and type(self.view).__doc__) or "")
