"""Long jobs: what each kind does, and running them one at a time."""
