"""Workbooks that are small on disk and far past the limits once opened."""

from tests.transfer.make_workbooks import ods, package, parts_of, with_sheet, xlsx

_NUMBER = b"<c><v>1</v></c>"


def far_corner():
    return with_sheet(b'<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>')


def dense():
    return with_sheet((b"<row>" + _NUMBER * 20 + b"</row>") * 100_001)


def many_sparse_tabs():
    return xlsx({f"T{n}": [[1]] for n in range(30)}, change=lambda sheet: sheet.write("CV1000", 1))


def one_long_text_everywhere():
    parts = parts_of(with_sheet((b"<row>" + b'<c t="s"><v>0</v></c>' * 100 + b"</row>") * 100))
    return package(
        parts | {"xl/sharedStrings.xml": b"<sst><si><t>%s</t></si></sst>" % (b"x" * 2**20)}
    )


def padded():
    return with_sheet(b" " * (201 * 2**20))


def repeated_rows():
    row = (
        '<table:table-row table:number-rows-repeated="1000000"><table:table-cell'
        ' table:number-columns-repeated="1000" office:value-type="float" office:value="1"/>'
        "</table:table-row>"
    )
    return ods({"A": [row]})


def repeated_spaces():
    cell = '<table:table-cell><text:p><text:s text:c="2000000000"/></text:p></table:table-cell>'
    return ods({"A": [[cell]]})


OVERSIZED = {
    make.__name__.replace("_", " "): make
    for make in (
        *(far_corner, dense, many_sparse_tabs, one_long_text_everywhere, padded),
        *(repeated_rows, repeated_spaces),
    )
}
