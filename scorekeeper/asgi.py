"""The entry for an ASGI server, which keeps live pages' streams open."""

from scorekeeper import wsgi
from scorekeeper.server.asgi_bridge import Bridge

application = Bridge(wsgi.application)
