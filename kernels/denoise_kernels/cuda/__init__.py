"""The CUDA back end: Triton kernels, compiled ahead of time and launched through the driver alone."""
