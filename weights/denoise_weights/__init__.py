"""Weight files: the .tza format, the catalogue of official ones, and the store that finds or fetches them."""
