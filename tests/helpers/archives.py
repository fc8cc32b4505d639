"""A small league's archive as plain data, to compare or to tamper with."""

import io
import json

from games.transfer.archive import archive_file
from games.transfer.archive.read import read_archive
from games.transfer.archive.restore import store_archive


def write_archive(league):
    return json.loads(archive_file(league)[1])


def restore_archive(data):
    return store_archive(read_archive(io.BytesIO(json.dumps(data).encode())))
