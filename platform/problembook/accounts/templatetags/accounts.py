from django import template

from problembook.accounts.providers import providers

register = template.Library()


@register.simple_tag
def sign_in_providers() -> dict[str, str]:
    return {key: provider["name"] for key, provider in providers().items()}
