"""A second process that drives a GPU, so that a driver's crash, hang or side effect cannot reach the caller."""
