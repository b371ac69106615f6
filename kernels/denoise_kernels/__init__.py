"""The network as a graph, the per-pixel arithmetic around it, and the back ends that run both."""
