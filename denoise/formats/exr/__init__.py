"""OpenEXR: the container, the pixels of one part, and the parts as layers."""
