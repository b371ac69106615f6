"""The wgpu back end: WGSL generated from the graph, for any GPU with Vulkan, Metal or Direct3D 12."""
