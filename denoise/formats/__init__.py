"""Image file formats. Each opens as a `Picture`, and is written back with only its denoised layers changed."""
