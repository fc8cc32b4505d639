"""Keeping secret links out of the log."""

import logging
import re

# Every key starts with the same prefix, so it is found in a URL, a header or a traceback.
_KEY = re.compile(r"(/join/|sk_)[\w%-]+")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _KEY.sub(r"\1[secret]", super().format(record))
