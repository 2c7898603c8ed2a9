"""A script that turns an XLS, XLSB or ODS workbook into JSON.

Calamine fills in a tab's whole extent, and ends its process if memory runs out. So it is run
apart, where a small file with one far cell cannot take the server with it.
"""

import contextlib
import datetime as dt
import io
import json
import re
import sys
import zipfile

_MOST_MEMORY = 700_000_000
_ERROR_MARK = re.compile(rb'(?: office:string-value="")? calcext:value-type="error"')


def _cell(value: object) -> object:
    if isinstance(value, dt.date):
        return [value.isoformat()]
    return value if isinstance(value, str | int | float) else str(value)


def _with_errors_shown(data: bytes) -> bytes:
    """Calamine blanks an ODS formula that failed. Unmarked, it is read by its text: #REF!."""
    if not data.startswith(b"PK"):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        if "content.xml" not in book.namelist():
            return data
        content, errors = _ERROR_MARK.subn(b"", book.read("content.xml"))
        if not errors:
            return data
        with zipfile.ZipFile(mended := io.BytesIO(), "w") as copy:
            for name in book.namelist():
                copy.writestr(name, content if name == "content.xml" else book.read(name))
    return mended.getvalue()


def main() -> None:
    """Writes a line for each tab, and one for each of its rows that holds something."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with contextlib.suppress(ImportError, ValueError, OSError):  # Not every system has limits.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    room = int(sys.argv[1])
    book = CalamineWorkbook.from_filelike(io.BytesIO(_with_errors_shown(sys.stdin.buffer.read())))
    for tab in book.sheets_metadata:
        if tab.typ != SheetTypeEnum.WorkSheet:
            continue
        print(json.dumps({"tab": tab.name, "seen": tab.visible == SheetVisibleEnum.Visible}))
        rows = book.get_sheet_by_name(tab.name).to_python(skip_empty_area=False)
        for line, row in enumerate(rows, 1):
            if cells := [(n, _cell(value)) for n, value in enumerate(row) if value != ""]:
                print(text := json.dumps({"line": line, "cells": cells}))
                if (room := room - len(text)) < 0:
                    return


if __name__ == "__main__":
    main()
