"""The data folder: the one place where an install keeps anything."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from games.atomic_files import lock_in, write_whole


def open_data_folder() -> Path:
    """The folder named by `SCOREKEEPER_DATA`, made if need be and readable only by its owner."""
    named = os.environ.get("SCOREKEEPER_DATA")
    folder = Path(named).expanduser() if named else user_data_path("scorekeeper", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    """The key that signs cookies and forms: given, or generated once and kept."""
    if given := os.environ.get("SCOREKEEPER_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    with lock_in(folder, "secret-key"):
        # A crash during the first release's first start could leave the file empty.
        if not path.exists() or not path.read_bytes().strip():
            write_whole(path, secrets.token_urlsafe(48).encode(), private=True)
    with suppress(UnicodeDecodeError):
        if "\0" not in (key := path.read_text().strip()):
            return key
    raise ImproperlyConfigured(
        f"{path} is damaged. Put back a copy, or delete it to have a new one made: "
        "no scores are lost, but every device must open its link again."
    )
