"""What every form shares: our own field layout, and refusals shown beside their field."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from games.engine import Refusal
from games.engine.names.cleaning import clean_name


class Renderer(TemplatesSetting):
    form_template_name = "common/partials/form.html"
    field_template_name = "common/partials/field.html"


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def refuse(self, refusal: Refusal) -> None:
        self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """A refusal inside ends the block, and becomes one of the form's errors."""
        try:
            yield
        except Refusal as refusal:
            self.refuse(refusal)


class PlayerName(forms.CharField):
    def clean(self, value: Any) -> str:
        try:
            return clean_name(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class Number(forms.IntegerField):
    """A number in a text box. From a number box, browsers send "100-" as if nothing was typed."""

    widget = forms.TextInput

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # An iPhone's number pad has no minus. page.js turns the pad on for other phones.
        signed = isinstance(self.min_value, int) and self.min_value < 0
        keys: dict[str, Any] = {"data-signed": True} if signed else {"inputmode": "numeric"}
        return keys | {"autocomplete": "off"}


class WholeNumber(Number):
    default_error_messages = {"invalid": "Enter a whole number.", "required": "Enter a number."}

    def to_python(self, value: Any) -> int | None:
        # Django would read it as 1, and much of the world means a thousand.
        if str(value).strip().endswith(".000"):
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return super().to_python(_plain_minus(value))


class DecimalNumber(forms.DecimalField, Number):
    def to_python(self, value: Any) -> Any:
        return super().to_python(_plain_minus(value))


def _plain_minus(value: Any) -> Any:
    return value.replace("−", "-") if isinstance(value, str) else value
