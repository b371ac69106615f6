"""What renderers call their light passes. Names only suggest: `sums` finds what adds up."""

import re
from collections.abc import Collection, Iterable

from ..files.names import DIFFUSE, is_known, plain

SURFACE_LOBES = "diffuse|diff|glossy|gloss|transmission|trans|specular|coat|sheen|sss|subsurface|glossyreflection"
LOBES = f"{SURFACE_LOBES}|volume"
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
CYCLES_COLOR = re.compile(r"(diff|gloss|trans|subsurface)(use|y|mission)?(col|color)")
EVERYDAY_WORDS = "background", "env", "environment", "lighting", "volume"
"""These name whole renders as often as light passes."""
RAW = {
    "diffuselightingraw": "diffusefilter", "giraw": "diffusefilter", "reflectionsraw": "reflectionsfilter",
    "refractionsraw": "refractionsfilter",
}  # fmt: skip
"""Redshift's passes with the colour divided out, and that colour."""
DIRECT = re.compile(rf"({SURFACE_LOBES})(dir|direct|lighting)|direct({SURFACE_LOBES})|lighting|cessentialdirect")
"""Each of these is one lobe's direct light. That of a volume is as noisy as indirect light, and stays with it."""
DIFFUSE_DIRECT = re.compile(r"(diffuse|diff)(dir|direct|lightingraw)")
DIFFUSE_INDIRECT = re.compile(r"(diffuse|diff)(ind|indirect)|giraw")
"""These two match only the passes that may come with a colour of their own."""


def is_light(name: str) -> bool:
    return bool(LIGHT.fullmatch(plain(name).removeprefix("vray")) or GROUP.fullmatch(name)) and may_be_light(name)


def may_be_light(name: str) -> bool:
    return not (is_known(name) or NOT_LIGHT.fullmatch(plain(name)))


def adds_to_the_beauty(name: str) -> bool:
    """Whether its name is that of a term in a renderer's sum. A plain "diffuse" is light in some renderers."""
    return is_light(name) or plain(name) in RAW or plain(name) == DIFFUSE


def is_term(name: str) -> bool:
    """Whether it adds to the beauty, or is the colour that such a pass is multiplied by."""
    return adds_to_the_beauty(name) or plain(name) in RAW.values() or bool(CYCLES_COLOR.fullmatch(plain(name)))


def is_no_term(name: str) -> bool:
    """Whether it is a picture that a renderer saves beside the beauty, and that is no part of it."""
    return plain(name) in ("ao", "ambientocclusion", "shadow", "vraydenoiser", "effectsresult")


def make_a_set(files: Iterable[str]) -> bool:
    """Whether files of these names are surely light passes. One render may have such a name by chance, but not two."""
    return sum(adds_to_the_beauty(name) and plain(name) not in EVERYDAY_WORDS for name in files) > 1


def is_group(name: str) -> bool:
    return bool(GROUP.fullmatch(name)) and not LIGHT.fullmatch(plain(name))


def is_direct(name: str) -> bool:
    return (
        plain(name) == "direct" or is_diffuse_direct(name) or bool(DIRECT.fullmatch(plain(name).removeprefix("vray")))
    )


def is_diffuse_direct(name: str) -> bool:
    return bool(DIFFUSE_DIRECT.fullmatch(plain(name)))


def is_diffuse_indirect(name: str) -> bool:
    return bool(DIFFUSE_INDIRECT.fullmatch(plain(name)))


def is_transmission_color(name: str) -> bool:
    return plain(name).startswith(("trans", "refract"))


def direct_light(passes: Iterable[str]) -> list[str]:
    """The passes that hold the direct light once: its total if that is there, or else one pass for each lobe."""
    direct = {plain(name): name for name in passes if is_direct(name)}
    if "direct" in direct:
        return [direct["direct"]]
    return [name for key, name in direct.items() if f"{key}raw" not in direct]


def color_pass(name: str, others: Iterable[str]) -> str | None:
    """The pass that this one is multiplied by before it is added, if it is among the others."""
    lobe = CYCLES_LOBE.fullmatch(plain(name))
    wanted = [f"{lobe[1]}{lobe[2] or ''}{end}" for end in ("col", "color")] if lobe else [RAW.get(plain(name))]
    return next((other for other in others if plain(other) in wanted), None)


def of_use(passes: Collection[str]) -> set[str]:
    """The passes that may be light, and the colours that they are multiplied by. No other need be read."""
    lit = set(filter(may_be_light, passes))
    return lit.union(filter(None, (color_pass(name, passes) for name in lit)))
