"""What a command, or the server as it starts, raises to stop with a message."""


class CommandError(Exception):
    """A refusal that the command line prints as one line."""
