"""A progressive path tracer that denoises on its own wgpu device: `python wgpu_path_tracer.py OUT.png`."""

import sys
from pathlib import Path

import numpy as np
import wgpu
from PIL import Image

import denoise

HEIGHT, WIDTH = 96, 160
device = wgpu.gpu.request_adapter_sync(power_preference="high-performance").request_device_sync()
shader = device.create_shader_module(code=Path(__file__).with_suffix(".wgsl").read_text())
pipeline = device.create_compute_pipeline(layout="auto", compute={"module": shader})
film = device.create_buffer(size=HEIGHT * WIDTH * 48, usage="STORAGE")
frame = device.create_buffer(size=16, usage="UNIFORM|COPY_DST")
entries = [{"binding": number, "resource": {"buffer": buffer}} for number, buffer in enumerate((film, frame))]
bindings = device.create_bind_group(layout=pipeline.get_bind_group_layout(0), entries=entries)
screen = device.create_texture(size=(WIDTH, HEIGHT, 1), format="rgba32float", usage="COPY_SRC|COPY_DST")


def add_sample(number):
    device.queue.write_buffer(frame, 0, np.uint32([WIDTH, HEIGHT, number, 0]))
    encoder = device.create_command_encoder()
    compute = encoder.begin_compute_pass()
    compute.set_pipeline(pipeline)
    compute.set_bind_group(0, bindings)
    compute.dispatch_workgroups(WIDTH // 8, HEIGHT // 8)
    compute.end()
    device.queue.submit([encoder.finish()])


# The film interleaves colour, albedo and normal, each a vec4.
color, albedo, normal = (
    denoise.BufferImage(film, (HEIGHT, WIDTH, 4), offset=16 * number, strides=(48 * WIDTH, 48, 4))
    for number in range(3)
)
with denoise.Denoiser(device=device, quality="fast", noise="independent") as denoiser:
    for sample in range(8):
        add_sample(sample)
        if sample in (0, 1, 3, 7):  # a window would show `screen` after each of these
            denoiser(color, albedo, normal, out=screen)

pixels = device.queue.read_texture({"texture": screen}, {"bytes_per_row": 16 * WIDTH}, screen.size)
light = np.frombuffer(pixels, np.float32).reshape(HEIGHT, WIDTH, 4)[..., :3]
Image.fromarray((255 * light.clip(0, 1) ** (1 / 2.2)).astype(np.uint8)).save(sys.argv[1])
