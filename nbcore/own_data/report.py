"""What the reader tells the person who gave it a file: notes on what it did, or why it refuses."""

from nbcore.display.messages import _

MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000
MAX_NOTES = 20
MAX_NOTE_LENGTH = 300


class Report:
    def __init__(self) -> None:
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self.note, self.warn = self.notes.append, self.warnings.append


def shortened(notes: list[str]) -> list[str]:
    if len(notes) > MAX_NOTES:
        notes = [*notes[: MAX_NOTES - 1], _("{count} more notes are not shown.", count=len(notes) - MAX_NOTES + 1)]
    return [note if len(note) <= MAX_NOTE_LENGTH else note[: MAX_NOTE_LENGTH - 1] + "…" for note in notes]


def check_size(columns: int = 0, cells: int = 0) -> None:
    if columns > MAX_COLUMNS or cells > MAX_CELLS:
        message = _(
            "The table has more than {columns:,} columns or {cells:,} cells. Save a part of it.",
            columns=MAX_COLUMNS,
            cells=MAX_CELLS,
        )
        raise ValueError(message)


def no_rows() -> ValueError:
    return ValueError(_("The file has no data rows. It needs a line of column names and at least one row."))


def unreadable() -> ValueError:
    message = _(
        "This is not a CSV, TSV, ARFF or spreadsheet file that can be read. It may be compressed, damaged or "
        "password-protected, or hold NUL characters. Open it and save it as .xlsx or CSV UTF-8."
    )
    return ValueError(message)
