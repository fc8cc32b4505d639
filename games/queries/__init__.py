"""Read models, and their caches. Nothing here writes."""
