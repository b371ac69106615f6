"""What we do beyond Open Image Denoise, written once above the back ends. `exact=True` skips all of it."""
