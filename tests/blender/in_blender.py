"""What the tests do inside Blender. Each function works in the current folder, and returns what it saw."""

import gc
import json
import os
import runpy
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from importlib import import_module
from pathlib import Path

import numpy as np

if sys.platform == "linux":  # Blender's libraries are global in its own program, where they can displace a wheel's.
    flags = sys.getdlopenflags()
    sys.setdlopenflags(flags | os.RTLD_GLOBAL)
    import_module("bpy")
    sys.setdlopenflags(flags)

import bpy

EXTENSION = "bl_ext.user_default.render_denoise"
WIDTH, HEIGHT = 80, 48
addresses, own_servers = [], []


def refuse_the_network(event, arguments):
    if event in ("socket.getaddrinfo", "socket.connect"):
        address = tuple(arguments[1] if event == "socket.connect" else arguments[:2])
        if address not in own_servers:
            addresses.append(address)
            raise OSError("the tests have no network")


def install(path):
    tool = Path(import_module("bl_pkg").__file__).parent / "cli" / "blender_ext.py"
    assert runpy.run_path(str(tool))["main"](["validate", path]) == 0
    bpy.ops.extensions.package_install_files(filepath=path, repo="user_default", enable_on_install=True)
    assert EXTENSION in bpy.context.preferences.addons
    bpy.ops.wm.save_userpref()


def new_scene(multilayer=True):
    """The default cube stands on a floor, under a wide lamp."""
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    scene = bpy.context.scene
    bpy.ops.mesh.primitive_plane_add(size=9, location=(0, 0, -1))
    bpy.data.lights["Light"].shadow_soft_size = 2
    scene.render.engine, scene.cycles.samples = "CYCLES", 4
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
    if multilayer:
        if bpy.app.version >= (5, 0):
            scene.render.image_settings.media_type = "MULTI_LAYER_IMAGE"
        scene.render.image_settings.file_format, scene.render.image_settings.color_depth = "OPEN_EXR_MULTILAYER", "32"
    return scene


def render(name, **how):
    bpy.context.scene.render.filepath = str(Path(name).absolute())
    assert bpy.ops.render.render(**how or {"write_still": True}) == {"FINISHED"}


def render_both(name):
    """The noisy file has the same passes, since the view layers only opt out of denoising."""
    for label in ("noisy", "ticked"):
        for layer in bpy.context.scene.view_layers:
            layer.cycles.use_denoising = label == "ticked"
        render(f"{name}.{label}.exr")


def composite_brighter(scene):
    """The compositor doubles the picture."""
    if bpy.app.version >= (5, 0):
        tree = scene.compositing_node_group = bpy.data.node_groups.new("Compositor", "CompositorNodeTree")
        tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
        end = tree.nodes.new("NodeGroupOutput")
    else:
        scene.use_nodes = True
        (tree := scene.node_tree).nodes.clear()
        end = tree.nodes.new("CompositorNodeComposite")
    layers, exposure = tree.nodes.new("CompositorNodeRLayers"), tree.nodes.new("CompositorNodeExposure")
    exposure.inputs["Exposure"].default_value = 1
    tree.links.new(layers.outputs["Image"], exposure.inputs["Image"])
    tree.links.new(exposure.outputs[0], end.inputs[0])


def tick():
    scene = new_scene()
    composite_brighter(scene)
    scene.render_denoise.enabled = True
    render_both("plain")
    scene.frame_end = 1
    render("frame.####.exr", animation=True)
    return sys.modules["denoise"].__file__


def shadow_catcher(scene):
    scene.render.film_transparent = bpy.data.objects["Plane"].is_shadow_catcher = True
    scene.view_layers[0].cycles.use_pass_shadow_catcher = True


def two_layers_in_tiles(scene):
    """The second layer is added after the tick."""
    scene.cycles.tile_size = 32
    layer = scene.view_layers.new("Second.001")
    layer.material_override, layer.samples = bpy.data.materials.new("Clay"), 2


def border(scene):
    render = scene.render
    render.use_border = render.use_crop_to_border = True
    render.border_min_x, render.border_max_x, render.border_min_y = 0.25, 0.9, 0.25


def panorama(scene):
    scene.camera.data.type, scene.camera.data.panorama_type = "PANO", "EQUIRECTANGULAR"
    scene.camera.location = 2, -2, 0
    scene.camera.rotation_euler = np.pi / 2, 0, 0


def half_panorama(scene):
    panorama(scene)
    scene.camera.data.longitude_min = 0


def stereo(scene):
    scene.render.use_multiview, scene.render.image_settings.views_format = True, "MULTIVIEW"


def options(scene):
    scene.render_denoise.quality, scene.render_denoise.strength, scene.render_denoise.passes = "fast", 0.75, True


def variants(names):
    for name in names:
        scene = new_scene()
        scene.render_denoise.enabled = True
        globals()[name](scene)
        render_both(name)


def settings_of(scene):
    owners = [scene.cycles, scene.render, scene.render.image_settings]
    owners += [owner for layer in scene.view_layers for owner in (layer, layer.cycles)]
    return {
        f"{number}.{it.identifier}": getattr(owner, it.identifier)
        for number, owner in enumerate(owners)
        for it in owner.bl_rna.properties
        if it.type in ("BOOLEAN", "ENUM") and isinstance(getattr(owner, it.identifier), bool | str)
    }


def restoring():
    """Returns the settings that differ from the user's after each step."""
    scene = new_scene(multilayer=False)
    scene.view_layers.new("Second").use_pass_glossy_color = True
    scene.render.image_settings.file_format, scene.render.image_settings.color_mode = "JPEG", "BW"
    own, seen = settings_of(scene), {}

    def look(step):
        now = settings_of(bpy.context.scene)
        seen[step] = {name: value for name, value in now.items() if value != own[name]}

    scene.render_denoise.enabled = True
    look("ticked")
    scene.render_denoise.quality = "fast"
    look("fast")
    scene.render_denoise.quality, scene.render_denoise.steady = "high", True
    look("prepared")
    scene.view_layers["Second"].name = "Renamed"
    bpy.ops.wm.save_as_mainfile(filepath=str(Path("scene.blend").absolute()))
    bpy.ops.wm.open_mainfile(filepath=bpy.data.filepath)
    bpy.context.scene.render_denoise.enabled = False
    look("unticked")
    return seen


def failures():
    import cycles

    import denoise

    def fail(*_arguments, **_keywords):
        raise RuntimeError("a fault of the test's")

    scene, working = new_scene(), denoise.denoise_layers
    scene.render_denoise.enabled = True
    denoise.denoise_layers = fail
    render_both("failed")
    denoise.denoise_layers = working

    sys.modules[EXTENSION].unregister()
    unwrapped = not any(hasattr(it, "__wrapped__") for it in vars(cycles.CyclesRender).values())
    bpy.utils.unregister_class(cycles.CyclesRender)
    del cycles.CyclesRender.render_frame_finish
    bpy.utils.register_class(cycles.CyclesRender)
    sys.modules[EXTENSION].register()
    render("unhooked.exr")
    return {"unwrapped": unwrapped, "cycles denoises": scene.cycles.use_denoising}


def refusal(button):
    try:
        button()
    except RuntimeError as error:
        return str(error)


def steadying():
    scene = new_scene(multilayer=False)
    for frame, x in (1, 0), (3, 0.4):
        bpy.data.objects["Cube"].location.x = x
        bpy.data.objects["Cube"].keyframe_insert("location", frame=frame)
    scene.frame_end, scene.render.filepath = 3, str(Path("shot/frame.####").absolute())
    scene.render_denoise.enabled, scene.render_denoise.quality = True, "fast"
    render(scene.render.filepath, animation=True)
    seen = {"unprepared": refusal(bpy.ops.render_denoise.steady)}
    scene.render_denoise.steady = True
    seen["before"] = refusal(bpy.ops.render_denoise.steady)
    render(scene.render.filepath, animation=True)

    tasks = import_module(f"{EXTENSION}.tasks")
    progress = tasks.Task._progress
    tasks.Task._progress = lambda task, at: setattr(task, "cancelled", True) or progress(task, at)
    seen["cancelled"] = [*bpy.ops.render_denoise.steady(), *map(str, Path("shot").glob("steady/*.exr"))]
    tasks.Task._progress = progress

    seen["done"] = list(bpy.ops.render_denoise.steady())
    scene.frame_end = 4
    return seen | {"incomplete": refusal(bpy.ops.render_denoise.steady)}


def example(path):
    """The example imports the library that the extension has installed."""
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    import_module(f"{EXTENSION}.library").with_weights(lambda: run_script(path, "out.png"))


def run_script(*arguments):
    sys.argv[:] = arguments
    runpy.run_path(arguments[0])


def pixels(image):
    return np.array(image.pixels, np.float32).reshape(image.size[1], image.size[0], 4)


def bake(name, is_float):
    """The floor's light fills three quarters of the image's width."""
    scene, floor = new_scene(), bpy.data.objects["Plane"]
    for corner in floor.data.uv_layers[0].data:
        corner.uv.x *= 0.75
    image = scene.render_denoise.lightmap = bpy.data.images.new(name, 64, 64, alpha=True, float_buffer=is_float)
    floor.data.materials.append(material := bpy.data.materials["Material"].copy())
    nodes = material.node_tree.nodes
    nodes.active = nodes.new("ShaderNodeTexImage")
    nodes.active.image, nodes.active.select, scene.render_denoise.enabled = image, True, True
    bpy.ops.object.bake(type="DIFFUSE", pass_filter={"DIRECT", "INDIRECT"}, margin=0, use_clear=True)
    baked = pixels(image)
    assert bpy.ops.render_denoise.lightmap() == {"FINISHED"}
    np.savez(name, baked=baked, clean=pixels(image), kept=pixels(bpy.data.images[f"{name} noisy"]))


def lightmaps(weights):
    """A server of our own stands in for Intel's. Returns the files that it had been asked for after each bake."""
    asked, seen = [], {}

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    server = HTTPServer(("127.0.0.1", 0), partial(Handler, directory=weights))
    own_servers.append(server.server_address)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    import_module("denoise_weights.catalogue").ADDRESS = f"http://127.0.0.1:{server.server_port}/"
    seen["no image"] = refusal(bpy.ops.render_denoise.lightmap)
    for name, online, is_float in ("offline", False, True), ("bytes", False, False), ("online", True, True):
        bpy.context.preferences.system.use_online_access = online
        bake(name, is_float)
        seen[name] = list(asked)
    server.shutdown()  # While a thread holds this module, bpy 4.5 cannot exit.
    return seen


if __name__ == "__main__":
    sys.addaudithook(refuse_the_network)
    name, *arguments = json.loads(sys.argv[1])
    if name != "install":
        bpy.ops.wm.read_userpref()
    result = globals()[name](*arguments)
    gc.collect()  # An engine that outlived its render would complain now.
    assert not addresses, addresses
    Path("result.json").write_text(json.dumps(result), encoding="utf-8")
