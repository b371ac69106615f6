"""`denoise train`. Only `network` and `trainer` need PyTorch."""
