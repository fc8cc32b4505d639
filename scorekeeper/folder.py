"""The data folder: the one place where an install keeps anything."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path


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
    # A crash during the first start can leave the file empty.
    if not path.exists() or not path.read_text().strip():
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(48))
    return path.read_text().strip()
