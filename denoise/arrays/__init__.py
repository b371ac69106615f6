"""The caller's images: checking them, viewing other libraries' as arrays, and what their numbers stand for."""
