"""Saying what was just done, on the next page, with a way to take it back."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def flash(request: HttpRequest, text: str, undo: str = "") -> None:
    """`undo` is an address that takes it back when posted to."""
    messages.info(request, text, extra_tags=undo)


def render_form(
    request: HttpRequest, template: str, form: forms.BaseForm, **context: Any
) -> HttpResponse:
    """A form's page. Showing a posted form again means that it was refused."""
    status = 422 if form.is_bound else 200
    return render(request, template, {"form": form, **context}, status=status)
