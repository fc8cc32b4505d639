"""Answering with a file to save."""

from collections.abc import Mapping

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from games.transfer.spreadsheets import Table, write_spreadsheet

_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
    "json.gz": "application/gzip",
}


def download(title: str, extension: str, content: bytes) -> HttpResponse:
    name = f"{slugify(title, allow_unicode=True)}.{extension}"
    response = HttpResponse(content, content_type=_TYPES[extension])
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response


def download_spreadsheet(title: str, extension: str, tabs: Mapping[str, Table]) -> HttpResponse:
    if extension not in ("csv", "xlsx"):
        raise Http404
    return download(title, extension, write_spreadsheet(tabs, extension))
