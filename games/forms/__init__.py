"""Forms turn what was typed into what a service takes. They hold no rule of any game."""
