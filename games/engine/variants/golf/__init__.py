"""Digital Golf."""
