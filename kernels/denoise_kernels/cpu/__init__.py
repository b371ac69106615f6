"""The CPU back end: Winograd convolutions emitted through llvmlite and run from a native task queue."""
