"""The data sets of a study, from Data inputs and from a folder."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from Orange.data import Table

from ...core.errors import InputError, describe
from ...core.running import Execution
from ...core.wording import unique_names
from ..data import group_columns
from .files import EXTENSIONS, open_table, target_options, with_target

_SYSTEM_FILES = ("thumbs.db", "desktop.ini")


@dataclass(frozen=True, eq=False)
class Source:
    """A data set, or the `problem` that keeps it out. A `stray` file is not data at all.

    One from the folder has the name of its `file`, and the `targets` that it offers.
    """

    name: str
    table: Table | None = None
    problem: str = ""
    file: str = ""
    targets: Sequence[str] = ()
    stray: bool = False

    @property
    def target(self) -> str:
        variables = () if self.table is None else self.table.domain.class_vars
        return ", ".join(variable.name for variable in variables)


def collect(
    tables: Sequence[Table], folder: str, targets: Mapping[str, str], execution: Execution
) -> list[Source]:
    """Return the tables, then the folder's files, each with a name of its own.

    `targets` holds the user's choice of target by file name.
    """
    sources = [Source(_table_name(table), table) for table in tables]
    paths = list(_files(Path(folder))) if folder else []
    stems = [path.stem for path in paths if path.suffix.lower() in EXTENSIONS]
    for done, path in enumerate(paths):
        execution.checkpoint()
        execution.progress(done / len(paths))
        source = read_source(path, targets.get(path.name))
        ambiguous = source.stray or stems.count(path.stem) > 1
        sources.append(replace(source, name=path.name) if ambiguous else source)
    names = unique_names(source.name for source in sources)
    return [replace(source, name=name) for source, name in zip(sources, names, strict=True)]


def read_source(path: Path, target: str | None = None) -> Source:
    """Read one file, recording whatever goes wrong."""
    source = Source(path.stem.strip(), file=path.name)
    if path.suffix.lower() not in EXTENSIONS:
        problem = f"Only {', '.join(EXTENSIONS)} files are read."
        return replace(source, problem=problem, stray=True)
    try:
        table = open_table(path)
        source = replace(source, targets=target_options(table))
        return replace(source, table=with_target(table, target))
    except InputError as error:
        return replace(source, problem=str(error))
    except Exception as error:  # The libraries raise all sorts of errors for a damaged file.
        return replace(source, problem=f"It cannot be read ({describe(error)}). Save it again.")


def group_options(tables: Iterable[Table | None]) -> list[str]:
    """Return the columns that could mark groups in any of the tables."""
    domains = [table.domain for table in tables if table is not None]
    return list(dict.fromkeys(name for domain in domains for name in group_columns(domain)))


def _table_name(table: Table) -> str:
    name = " ".join(str(table.name or "").split())
    return "Data" if name in ("", "untitled") else name


def _files(folder: Path) -> Iterator[Path]:
    """Yield the files that a user would see, leaving out the ones that Orange and Excel add."""
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    except OSError as error:
        raise InputError(
            f"The folder {folder} cannot be opened: {error.strerror}. Choose it again."
        ) from None
    for path in paths:
        hidden = path.name.startswith((".", "~$")) or path.name.lower() in _SYSTEM_FILES
        if path.is_file() and not hidden and path.suffix != ".metadata":
            yield path
