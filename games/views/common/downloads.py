"""Answering with a file to save."""

from collections.abc import Mapping

from django.db.models import Sum
from django.db.models.functions import Length
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from games.models.jobs import Job
from games.transfer.export.csv_and_xlsx import Table, write_spreadsheet

_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
    "json.gz": "application/gzip",
}


def file_stem(title: str) -> str:
    return slugify(title, allow_unicode=True)


def download(title: str, extension: str, content: bytes) -> HttpResponse:
    return HttpResponse(content, headers=_headers(f"{file_stem(title)}.{extension}"))


def download_left_by(job: Job) -> HttpResponse:
    headers = _headers(job.file_name) | {"Content-Length": str(size_left_by(job))}
    return StreamingHttpResponse(job.read_file(), headers=headers)  # type: ignore[return-value]


def size_left_by(job: Job) -> int:
    return int(job.pieces.aggregate(size=Sum(Length("content"), default=0))["size"])


def _headers(name: str) -> dict[str, str]:
    return {
        "Content-Type": _TYPES.get(name.partition(".")[2], "application/octet-stream"),
        "Content-Disposition": content_disposition_header(True, name) or "attachment",
    }


def download_spreadsheet(title: str, extension: str, tabs: Mapping[str, Table]) -> HttpResponse:
    if extension not in ("csv", "xlsx"):
        raise Http404
    return download(title, extension, write_spreadsheet(tabs, extension))
