"""Which network runs: the modes, the choice of weights, and the graph that a weight file describes."""
