"""A program with a current OpenGL context that denoises on a named GPU: `gl_host.py glx|egl new|existing`.

With `existing`, it has made wgpu's instance itself. It prints whether its context is still current.
"""

import ctypes
import gc
import sys
from ctypes import c_int, c_void_p

import numpy as np

import denoise

GLX_RGBA, EGL_PLATFORM_SURFACELESS, EGL_OPENGL_API = 4, 0x31DD, 0x30A2


def call(library, name, *arguments):
    function = getattr(ctypes.CDLL(library), name)
    function.restype = c_void_p
    return c_void_p(function(*arguments))


def glx_context():
    if not (display := call("libX11.so.6", "XOpenDisplay", None)):
        return lambda: None
    visual = call("libGL.so.1", "glXChooseVisual", display, 0, (c_int * 2)(GLX_RGBA, 0))
    context = call("libGL.so.1", "glXCreateContext", display, visual, None, 1)
    call("libGL.so.1", "glXMakeCurrent", display, call("libX11.so.6", "XDefaultRootWindow", display), context)
    return lambda: call("libGL.so.1", "glXGetCurrentContext").value


def egl_context():
    display = call("libEGL.so.1", "eglGetPlatformDisplay", EGL_PLATFORM_SURFACELESS, None, None)
    call("libEGL.so.1", "eglInitialize", display, None, None)
    call("libEGL.so.1", "eglBindAPI", EGL_OPENGL_API)
    context = call("libEGL.so.1", "eglCreateContext", display, None, None, None)
    call("libEGL.so.1", "eglMakeCurrent", display, None, None, context)
    return lambda: call("libEGL.so.1", "eglGetCurrentContext").value


if __name__ == "__main__":
    if sys.argv[2] == "existing":
        from wgpu.backends.wgpu_native.extras import set_instance_extras

        set_instance_extras()
    current = {"glx": glx_context, "egl": egl_context}[sys.argv[1]]()
    if not (before := current()):
        sys.exit(print("no context"))
    with denoise.Denoiser(device="gpu", quality="draft") as gpu:
        gpu(np.random.default_rng(0).random((16, 16, 3), np.float32))
    gc.collect()
    print("current" if current() == before else "lost")
