"""Players' names: cleaning, comparing, finding and shortening them."""
