"""The site's models, for its administrators."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from evaluations import catalogue
from evaluations.forms import ModelForm
from evaluations.models import Call, Model
from problembook.accounts.access import administrator_view, signed_in
from problembook.pages import bound, submitted


@administrator_view
def model_list(request: HttpRequest) -> HttpResponse:
    return render(request, "evaluations/models.html", {"models": Model.objects.of_site()})


@administrator_view
def model_add(request: HttpRequest) -> HttpResponse:
    form, user = bound(ModelForm, request), signed_in(request)
    if submitted(
        form, lambda form: catalogue.add_model(form.cleaned_data["preset"], form.cleaned_data, by=user)
    ):
        return redirect("site:models")
    return render(request, "evaluations/model_form.html", {"form": form})


@administrator_view
def model_edit(request: HttpRequest, pk: int) -> HttpResponse:
    model = get_object_or_404(Model.objects.of_site(), pk=pk)
    form = bound(ModelForm, request, instance=model)
    if submitted(form, lambda form: catalogue.change_model(model, form.cleaned_data, by=signed_in(request))):
        return redirect("site:models")
    return render(request, "evaluations/model_form.html", {"form": form, "model": model})


@administrator_view
def model_test(request: HttpRequest, pk: int) -> HttpResponse:
    """A POST starts a test. The fragment that comes back polls until it has ended."""
    model = get_object_or_404(Model.objects.of_site(), pk=pk)
    if request.method == "POST":
        catalogue.start_test(model)
    call = Call.objects.filter(pk__in=Call.objects.filter(project=None).values("pk"), model=model).last()
    return render(request, "evaluations/model_test.html", {"model": model, "call": call})


@require_POST
@administrator_view
def model_resume(request: HttpRequest, pk: int) -> HttpResponse:
    catalogue.resume(get_object_or_404(Model.objects.of_site(), pk=pk))
    return redirect("site:models")


@require_POST
@administrator_view
def model_remove(request: HttpRequest, pk: int) -> HttpResponse:
    catalogue.remove_model(get_object_or_404(Model.objects.of_site(), pk=pk), by=signed_in(request))
    return redirect("site:models")
