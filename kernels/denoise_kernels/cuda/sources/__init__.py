"""The kernels and their compiler. Only building the archive, and tests, import this: it needs Triton."""
