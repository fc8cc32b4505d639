"""Digital Temperature."""
