"""Pages. Each view declares the role that it needs, reads a form and calls a service."""
