"""House rules and the built-in presets."""
