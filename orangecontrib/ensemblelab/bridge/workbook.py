"""Save several tables as one Excel workbook."""

from __future__ import annotations

import io
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import pandas as pd

from ..core.errors import InputError
from ..core.wording import unique_names

# Text stays text, whether it looks like a formula or an address.
_AS_TEXT = {"strings_to_formulas": False, "strings_to_urls": False}


def save_workbook(tables: Mapping[str, pd.DataFrame], path: str | Path) -> None:
    """Write a sheet for each table. An older file stays until the new one is whole on disk."""
    content = io.BytesIO()
    # Excel allows 31 characters in the name of a sheet, and not all of them.
    titles = unique_names(re.sub(r"[\[\]:*?/\\']", " ", title)[:27] for title in tables)
    with pd.ExcelWriter(content, "xlsxwriter", engine_kwargs={"options": _AS_TEXT}) as book:
        for title, table in zip(titles, tables.values(), strict=True):
            table.to_excel(book, sheet_name=title, index=False)
    draft = Path(path).with_name(f".{Path(path).name}.part")
    try:
        draft.write_bytes(content.getvalue())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(
            f"{path} cannot be written: {error.strerror}. Close it, or choose another place."
        ) from None
