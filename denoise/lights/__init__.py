"""Denoises light passes so that they still add up to the denoised beauty."""
