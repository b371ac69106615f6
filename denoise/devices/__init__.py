"""Where a network runs: finding devices, testing them, choosing one, and tiling for it."""
