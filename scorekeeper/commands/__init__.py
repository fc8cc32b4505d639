"""One module for each command, with `configure(parser)` and `run(arguments)`. Internal."""


class CommandError(Exception):
    """A refusal that the command line prints as one line."""
