"""The Django project: settings, the server and the command line."""
