"""What renderers call their light passes. Names only suggest: `sums` finds what adds up."""

import re
from collections.abc import Collection, Iterable

from ..files.names import is_known, plain

LOBES = "diffuse|diff|glossy|gloss|transmission|trans|specular|coat|sheen|sss|subsurface|volume|glossyreflection"
LIGHT = re.compile(
    rf"({LOBES})(dir|ind|direct|indirect|lighting)|(combined|direct|indirect)({LOBES}|emission)?"
    r"|emit|emission|env|environment|background|selfillum|visiblelights"
    r"|specular|coat|sheen|sss|volume|transmission|glossytransmission|lighting|gi|caustics|(reflect|refract)(ions)?"
    r"|cessential(direct|indirect|reflect|refract)|globalillumination|reflection|refraction|selfillumination"
)
NOT_LIGHT = re.compile(
    r"ao|ambientocclusion|.*shadow(catcher)?|noisy.*|denois.*|.*(albedo|variance|mse|matte|mask|denoised|depth)\d*"
)
GROUP = re.compile(r"(?i)(combined|rgba|beautyaux|radiance_group)_.+")
CYCLES_LOBE = re.compile(r"(diff|gloss|trans|subsurface)(use|y|mission)?(dir|ind|direct|indirect)")
RAW = {
    "diffuselightingraw": "diffusefilter", "giraw": "diffusefilter", "reflectionsraw": "reflectionsfilter",
    "refractionsraw": "refractionsfilter",
}  # fmt: skip
"""Redshift's passes with the colour divided out, and that colour."""


def is_light(name: str) -> bool:
    return bool(LIGHT.fullmatch(plain(name).removeprefix("vray")) or GROUP.fullmatch(name)) and may_be_light(name)


def may_be_light(name: str) -> bool:
    return not (is_known(name) or NOT_LIGHT.fullmatch(plain(name)))


def color_pass(name: str, others: Iterable[str]) -> str | None:
    """The pass that this one is multiplied by before it is added, if it is among the others."""
    lobe = CYCLES_LOBE.fullmatch(plain(name))
    wanted = [f"{lobe[1]}{lobe[2] or ''}{end}" for end in ("col", "color")] if lobe else [RAW.get(plain(name))]
    return next((other for other in others if plain(other) in wanted), None)


def of_use(passes: Collection[str]) -> set[str]:
    """The passes that may be light, and the colours that they are multiplied by. No other need be read."""
    lit = set(filter(may_be_light, passes))
    return lit.union(filter(None, (color_pass(name, passes) for name in lit)))
