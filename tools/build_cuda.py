"""Rebuilds the archive of CUDA kernels: `python tools/build_cuda.py`. It needs the dev extra, and no GPU."""

import importlib.util
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from denoise.models.choice import draft_weights, parse_model
from denoise.models.modes import every_coding
from denoise_kernels.cuda import archive, image_plan, planner
from denoise_kernels.cuda.layers import Tensor
from denoise_kernels.cuda.schedules import FAMILIES
from denoise_kernels.regions import Region, Span
from denoise_weights import store
from denoise_weights.catalogue import OFFICIAL
from denoise_weights.extract import import_weights


def wanted():
    """The menus, and a launch for each (family, key) that the official and built-in models can ask for."""
    menus, choices = image_plan.Menus.of(every_coding()), [0] * 6
    image = SimpleNamespace(address=0, shape=(1, 1, 3), strides=(12, 12, 4), dtype=np.dtype(np.float32))
    images = [
        *image_plan.exposure(menus, choices, image, 0, 0),
        image_plan.encode(menus, choices, [image], 0, Tensor(0, 16, 16, 16)),
        image_plan.decode(menus, choices, Tensor(0, 16, 16, 3), Region(Span(0, 1), Span(0, 1)), 0, image),
        image_plan.copy(image, image),
    ]
    networks = (parse_model(store.obtain(name), name).network for name in OFFICIAL)
    official = {network.graph.nodes[1:]: network for network in networks}.values()
    # No card has run the draft model's ring plans, and a mistake in one would hang, so it gets plain kernels.
    draft = parse_model(draft_weights("hdr"), "draft").network
    launches = {}
    for network, family in *product(official, FAMILIES), *((draft, it) for it in FAMILIES if not it.rings):
        convolutions = planner.sample_launches(network.graph, planner.prepare_network(network, family))
        launches |= {(family, launch.key): launch for launch in (*images, *convolutions)}
    return menus, launches


def main():
    from denoise_kernels.cuda.sources.compiler import compile_launch

    import_weights(Path(importlib.util.find_spec("pyoidn").origin).parent)
    (menus, launches), kernels, code = wanted(), {}, {}
    for number, ((family, key), launch) in enumerate(launches.items(), 1):
        name = archive.entry_name(family, key)
        print(f"{number}/{len(launches)} {name}", flush=True)
        kernels[name], forms = compile_launch(launch, family.capability)
        assert kernels[name].shared_bytes <= family.shared_bytes, f"{name} takes {kernels[name].shared_bytes} bytes"
        code[f"{name}.{family.code}"] = forms[family.code]
    archive.write(archive.Manifest(archive.sources_digest(), menus, kernels), code)
    print(f"{archive.PATH}: {archive.PATH.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
