"""The one Django app: leagues, games, tournaments, and their pages and API."""
