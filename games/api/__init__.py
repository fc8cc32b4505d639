"""The JSON API, version 1. It calls the same services as the pages."""
