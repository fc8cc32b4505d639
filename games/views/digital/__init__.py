"""Playing without a deck. A template is given what one seat may see, never a hand's state."""
