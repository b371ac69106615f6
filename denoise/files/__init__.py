"""Denoising files: which layers and guides, where the results go, and batches of them."""
