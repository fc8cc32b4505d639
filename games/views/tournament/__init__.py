"""The pages of a tournament night."""
