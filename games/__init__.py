"""The one Django app: leagues, games and everything said about them."""
