"""`denoise train`. `network`, `trainer` and `run` need PyTorch."""
