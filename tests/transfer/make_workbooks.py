"""Workbooks and sheets made for a test."""

import io
import random
import zipfile
from datetime import date, timedelta
from pathlib import Path
from xml.sax.saxutils import escape

import xlsxwriter

SAMPLES = Path(__file__).parent / "samples"
_ODS = (
    '<?xml version="1.0" encoding="UTF-8"?><office:document-content'
    ' xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"'
    ' xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"'
    ' xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0">'
    "<office:body><office:spreadsheet>{}</office:spreadsheet></office:body>"
    "</office:document-content>"
)


def xlsx(tabs, hidden=(), at=(0, 0), change=lambda sheet: None, **options):
    content = io.BytesIO()
    options |= {"in_memory": True, "default_date_format": "dd/mm/yy"}
    with xlsxwriter.Workbook(content, options) as book:
        for name, rows in tabs.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(at[0] + number, at[1], row)
            change(sheet)
            if name in hidden:
                sheet.hide()
    return content.getvalue()


def ods(tabs):
    """A row given as text is XML, as it is."""

    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        if isinstance(value, str) and value.startswith("<"):
            return value
        kind = {
            int: f'"float" office:value="{value}"',
            date: f'"date" office:date-value="{value}"',
        }.get(type(value), '"string"')
        text = f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    def row(cells):
        if isinstance(cells, str):
            return cells
        return f"<table:table-row>{''.join(map(cell, cells))}</table:table-row>"

    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(row, rows))}</table:table>'
        for name, rows in tabs.items()
    )
    return package(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": _ODS.format(tables),
        }
    )


def package(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in parts.items():
            file.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as file:
        return {name: file.read(name) for name in file.namelist()}


def with_sheet(rows_xml, content=None):
    """A small workbook, with other XML for its first tab's rows."""
    sheet = b"<worksheet><sheetData>%s</sheetData></worksheet>" % rows_xml
    return package(parts_of(content or xlsx({"A": [["x"]]})) | {"xl/worksheets/sheet1.xml": sheet})


def term_csv(games, hands=10, players=30, seed=1):
    """A league's term: a column for each player, of whom five sit in each game."""
    chance = random.Random(seed)
    lines = ["Date,Game,Hand," + ",".join(f"Player {n + 1}" for n in range(players))]
    for game in range(games):
        night = date(2025, 1, 6) + timedelta(days=game * 98 // games)
        seated = chance.sample(range(players), 5)
        for hand in range(hands):
            cells = (str(chance.randrange(40)) if n in seated else "" for n in range(players))
            lines.append(f"{night},{game + 1},{hand + 1},{','.join(cells)}")
    return "\n".join(lines).encode()
