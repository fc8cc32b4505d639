"""Scanning a workbook before its library opens it.

The library allocates every cell up to the furthest, so a 5 KB file can take gigabytes. It also
reads an error, or a formula saved without its value, as a blank: that is, as sitting out. And it
does not tell which rows and columns are hidden, or from which day the dates are counted.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from games.engine import BadSheet
from games.transfer.grids.grid import EPOCH, require_cells, require_unpacked

NO_VALUE = "#FORMULA (saved without its value)"
_ERROR = "#ERROR"
_ADDRESS = re.compile(r"([A-Z]{1,7})(\d{1,10})")
_CHUNK = 2**20
_TRUE = ("1", "true")


@dataclass
class Findings:
    """About one tab, by row from 1 and column from 0. `unreadable` has what to show for a cell."""

    epoch: datetime
    unreadable: dict[tuple[int, int], str] = field(default_factory=dict)
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)


def survey(package: ZipFile) -> defaultdict[str, Findings]:
    """Refuse a workbook that is past the limits. Returns what was found in each tab."""
    parts = package.infolist()
    names = {part.filename.lower(): part.filename for part in parts}
    plain = all(part.compress_type in (ZIP_STORED, ZIP_DEFLATED) for part in parts)
    known = names.keys() & {"xl/workbook.xml", "content.xml", "xl/workbook.bin"}
    if not plain or len(names) < len(parts) or known not in ({"xl/workbook.xml"}, {"content.xml"}):
        raise BadSheet("This is not an xlsx or ods workbook. Save it as one of those, or as CSV.")
    require_unpacked(sum(part.file_size for part in parts))
    if "content.xml" in known:
        return _Ods().survey(package, names["content.xml"])
    return _Xlsx().survey(package, names)


class _Survey:
    """Follows a part's XML, adding up the cells that its tabs span and the text in them."""

    def __init__(self) -> None:
        self.epoch = EPOCH
        self.found: defaultdict[str, Findings] = defaultdict(lambda: Findings(self.epoch))
        self.tab = ""
        self.cells = self.size = self.length = 0
        self.row = self.column = self.height = self.width = 0

    def parse(self, package: ZipFile, part: str) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = lambda name, given: self.start(name.rpartition(":")[2], given)
        parser.EndElementHandler = lambda name: self.end(name.rpartition(":")[2])
        parser.CharacterDataHandler = self.text
        parser.StartDoctypeDeclHandler = self.refuse_entities
        for chunk in _chunks(package, part):
            parser.Parse(chunk)
        parser.Parse(b"", True)

    def start(self, name: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def end(self, name: str) -> None:
        raise NotImplementedError

    def text(self, text: str) -> None:
        self.length += len(text)

    def refuse_entities(self, *declaration: object) -> None:
        raise ValueError("No spreadsheet program writes a DOCTYPE.")

    def next_tab(self, tab: str) -> None:
        self.cells += self.height * self.width
        self.tab = tab
        self.row = self.column = self.height = self.width = 0

    def fill(self, row: int, columns: int, size: int) -> None:
        self.height, self.width = max(self.height, row), max(self.width, columns)
        self.size += size
        require_cells(self.cells + self.height * self.width)
        require_unpacked(self.size)


class _Xlsx(_Survey):
    def __init__(self) -> None:
        super().__init__()
        self.tabs: dict[str, str] = {}
        self.targets: dict[str, str] = {}
        self.strings: list[int] = []
        self.inside: set[str] = set()
        self.kind = self.value = ""
        self.never_calculated = False

    def survey(self, package: ZipFile, names: dict[str, str]) -> defaultdict[str, Findings]:
        self.parse(package, names["xl/workbook.xml"])
        self.parse(package, names["xl/_rels/workbook.xml.rels"])
        if shared := names.get("xl/sharedstrings.xml"):
            self.parse(package, shared)
        parts = {}
        for tab, id in self.tabs.items():
            target = self.targets[id].lower().removeprefix("/").removeprefix("xl/")
            parts[tab] = names[f"xl/{target}"]
        # Two tabs may name one part, and then it is read twice.
        require_unpacked(sum(package.getinfo(part).file_size for part in parts.values()))
        # Counting is far quicker than parsing, and is enough to refuse a dense workbook.
        require_cells(sum(c.count(b"</c>") for p in parts.values() for c in _chunks(package, p)))
        for tab, part in parts.items():
            self.next_tab(tab)
            self.parse(package, part)
        return self.found

    def start(self, name: str, attributes: dict[str, str]) -> None:
        match name:
            case "c":
                self.column += 1
                if address := attributes.get("r"):
                    self.row, self.column = _position(address)
                self.kind, self.value, self.length = attributes.get("t", ""), "", 0
                self.inside.clear()
            case "v" | "is" | "f":
                self.inside.add(name)
                self.value = ""
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
                if attributes.get("hidden") in _TRUE:
                    self.found[self.tab].hidden_rows.append(range(self.row, self.row + 1))
            case "col" if attributes.get("hidden") in _TRUE:
                columns = range(int(attributes["min"]) - 1, int(attributes["max"]))
                self.found[self.tab].hidden_columns.append(columns)
            case "workbookPr" if attributes.get("date1904") in _TRUE:
                self.epoch = datetime(1904, 1, 1)
            case "calcPr":
                self.never_calculated = attributes.get("fullCalcOnLoad") in _TRUE
            case "si":
                self.length = 0
            case "sst":
                require_cells(int(attributes.get("uniqueCount", 0)))
            case "sheet":
                ids = (value for key, value in attributes.items() if key.endswith(":id"))
                self.tabs[attributes["name"]] = next(ids, "")
            case "Relationship":
                self.targets[attributes["Id"]] = attributes["Target"]

    def text(self, text: str) -> None:
        super().text(text)
        self.value = text.strip()[:20] or self.value

    def end(self, name: str) -> None:
        if name == "si":
            self.strings.append(self.length)
            require_cells(len(self.strings))
        elif name == "f":
            self.value = ""
        elif name == "c" and self.inside:
            shared = self.kind == "s" and self.value
            size = self.strings[int(self.value)] if shared else self.length
            self.fill(self.row, self.column, size)
            unreadable = self.found[self.tab].unreadable
            if self.kind == "e":
                unreadable[self.row, self.column - 1] = self.value or _ERROR
            elif "f" in self.inside and self._lacks_value():
                unreadable[self.row, self.column - 1] = NO_VALUE

    def _lacks_value(self) -> bool:
        """A program that cannot calculate stores 0, and asks whoever opens the file to do it."""
        if self.never_calculated and self.value == "0":
            return True
        return not self.value and self.kind != "str"


class _Ods(_Survey):
    def __init__(self) -> None:
        super().__init__()
        self.rows = self.columns = 1
        self.cell: dict[str, str] = {}
        self.valued = False
        self.described = 0

    def survey(self, package: ZipFile, part: str) -> defaultdict[str, Findings]:
        self.parse(package, part)
        return self.found

    def start(self, name: str, attributes: dict[str, str]) -> None:
        match name:
            case "table-cell" | "covered-table-cell":
                self.cell = attributes
                self.valued = any("value" in key for key in attributes)
                self.columns = _repeats(attributes, "table:number-columns-repeated")
                self.length = len(attributes.get("office:string-value", ""))
                self.length += len(attributes.get("table:formula", ""))
            case "table-row":
                self.rows, self.column = _repeats(attributes, "table:number-rows-repeated"), 0
                if _is_hidden(attributes):
                    rows = range(self.row + 1, self.row + 1 + self.rows)
                    self.found[self.tab].hidden_rows.append(rows)
            case "table-column":
                first = self.described
                self.described += _repeats(attributes, "table:number-columns-repeated")
                if _is_hidden(attributes):
                    self.found[self.tab].hidden_columns.append(range(first, self.described))
            case "null-date" if day := attributes.get("table:date-value"):
                self.epoch = datetime.fromisoformat(day[:10])
            case "table":
                self.next_tab(attributes.get("table:name", ""))
                self.described = 0
            case "p":
                # A formula that comes to nothing has no value, only an empty paragraph.
                self.valued = True
            case "s":
                self.length += _repeats(attributes, "text:c")

    def end(self, name: str) -> None:
        if name == "table-row":
            self.row += self.rows
        elif name in ("table-cell", "covered-table-cell"):
            if self.valued or self.length:
                size = self.length * self.rows * self.columns
                self.fill(self.row + self.rows, self.column + self.columns, size)
                if not self.valued or self.cell.get("calcext:value-type") == "error":
                    shown = _ERROR if self.valued else NO_VALUE
                    self.found[self.tab].unreadable[self.row + 1, self.column] = shown
            self.column += self.columns


def _chunks(package: ZipFile, part: str) -> Iterator[bytes]:
    with package.open(part) as file:
        while chunk := file.read(_CHUNK):
            yield chunk


def _position(address: str) -> tuple[int, int]:
    """The row and column, both from 1, of an address like `B7`."""
    found = _ADDRESS.fullmatch(address.upper())
    if not found or not int(found[2]):
        raise ValueError(f"{address} is not a cell's address.")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]), column


def _is_hidden(attributes: dict[str, str]) -> bool:
    return attributes.get("table:visibility", "visible") != "visible"


def _repeats(attributes: dict[str, str], key: str) -> int:
    count = int(attributes.get(key, 1))
    if count < 1:
        raise ValueError(f"{key} cannot be {count}.")
    return count
