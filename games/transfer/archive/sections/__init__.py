"""One module for each section of the archive, with `Item`, `write` and `restore`."""
