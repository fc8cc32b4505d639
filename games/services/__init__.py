"""The only code that writes. Each function is one transaction under its league's lock."""
