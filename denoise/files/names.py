"""What renderers call their passes. To support another renderer, add its whole names here.

Names are matched whole, ignoring case, spaces and underscores. Earlier entries win; names in one tuple rank
alike, so a file that has two of them is ambiguous. A name only suggests a role, which the pixels must bear out.
"""

import re
from functools import lru_cache
from typing import Literal

Role = Literal["color", "albedo", "normal", "motion", "scalar", "vector", "data", "mask", "matte"]

Ranking = list[tuple[str, ...]]

COLOR: Ranking = [
    ("Combined",),  # Cycles
    ("",),  # bare RGB: Arnold, V-Ray, Redshift, pbrt, Mitsuba, MoonRay, Unreal and most others
    ("RGBA", "RGB", "C", "Ci", "Beauty", "RGB_color", "FinalImage"),  # Arnold, LuxCore, Karma, RenderMan, Octane
    ("RGB_IMAGEPIPELINE", "PathTracer"),  # LuxCore, Unreal
    ("Color", "Colour", "Image", "Noisy"),  # Blender's File Output node, Tungsten, Mitsuba
    ("hdr", "ldr"),  # Open Image Denoise's data sets
]
SHADOW_CATCHER = "Shadow Catcher"
"""Cycles' pass that is multiplied over a plate. It is denoised along with the beauty."""
NOISY_COLOR, NOISY_SHADOW_CATCHER = "Noisy Image", "Noisy Shadow Catcher"
"""Cycles keeps the raw render under these names when it has denoised the layers itself."""
WITH_THE_BEAUTY = NOISY_COLOR, SHADOW_CATCHER, NOISY_SHADOW_CATCHER
COMPOSITE = "Composite"
"""The view layer under which Blender saves its compositor's result."""

ALBEDO: Ranking = [
    ("Denoising Albedo", "Denoise Albedo"),  # Cycles; Arnold and Octane
    ("diffuse_albedo_noice",),  # Arnold
    ("albedo", "alb"),  # Arnold, Karma, RenderMan, MoonRay, pbrt, Mitsuba, LuxCore, Tungsten
    ("diffuse_albedo",),  # Arnold
    ("VisibleDiffuse",),  # Corona; its CShading_Albedo is a diagnostic, not a guide
    ("DiffuseFilter", "VRayDiffuseFilter", "CShading_SourceColor"),  # Redshift, V-Ray, Octane, Corona
    ("DiffCol", "Diffuse Color"),  # Cycles
    ("BaseColor", "FinalImageBaseColor", "FinalImageMovieRenderQueue_BaseColor"),  # Unreal
]
NORMAL: Ranking = [
    ("Denoising Normal", "Denoise Normal", "N_denoise", "AVG_SHADING_NORMAL"),  # Cycles, Octane, Arnold, LuxCore
    ("N_noice",),  # Arnold
    ("VisibleNormals",),  # Corona
    ("OptixNormals",),
    ("Ns", "sh_normal", "Shading normal", "ShN", "CGeometry_NormalsShading"),  # pbrt, Mitsuba, Octane, Corona
    ("BumpNormals", "VRayBumpNormals"),  # Redshift, V-Ray
    ("normal", "normals", "nrm", "VRayNormals"),
    ("nn",),  # Mitsuba, RenderMan
    ("N",),  # Arnold, Karma, Redshift, MoonRay; pbrt's geometric normal
    ("worldNormals", "WorldNormal", "FinalImageMovieRenderQueue_WorldNormal", "FinalImageWorldNormal"),
    ("CGeometry_NormalsGeometry",),  # Corona
]
MOTION: Ranking = [
    ("Vector",),  # Cycles
    ("MotionVector", "MotionVectors", "FinalImageMovieRenderQueue_MotionVectors"),  # Arnold, Karma, Redshift, Unreal
    ("velocity", "VRayVelocity"),
]
SCALAR: Ranking = [
    ("Depth", "Z", "ZDepth", "VRayZDepth", "CGeometry_ZDepth", "Denoising Depth", "Mist", "WorldDepth", "Alpha"),
    ("ID", "ObjectID", "MATERIAL_ID", "IndexOB", "IndexMA", "Object Index", "Material Index", "primid"),
    ("VRayObjectID", "VRayMtlID", "VRayRenderID", "Denoising Roughness", "noiseLevel", "defocusAmount"),
    ("SampleCount", "Debug Sample Count", "AA_inv_density", "cputime", "raycount", "pixel_time"),
]
"""Data with one number for each pixel."""
VECTOR: Ranking = [
    ("Position", "WorldPosition", "WorldPositions", "P", "Pref", "UV"),
    ("flow", "mvec", "Denoising Backward Motion", "Denoising Specular Motion"),
]
"""Coordinates, and motion whose convention is not known."""
DATA: Ranking = [
    ("Cryptomatte", "CryptoObject", "CryptoMaterial", "CryptoAsset", "PuzzleMatte"),
    ("VRayWireColor", "CMasking_WireColor", "CMasking_ID", "CMasking_Mask"),
    ("Denoising Specular Albedo", "specular_albedo", "transmission_albedo", "CShading_Albedo"),
    ("GlossCol", "Glossy Color", "TransCol", "Transmission Color"),
    ("variance", "albedo_var", "normal_var", "albedoVariance", "normalVariance"),
]
"""Data in colours."""

COLORLESS = re.compile(r"(vray)?(ao|(ambient)?occlusion|dirt|mist|shadows?)")
"""The surface's colour does not show in these passes, even where they are saved in three channels."""
NOT_BY_WILDCARD = re.compile(r"(noisy|denois).+|.*(albedo|variance|mse|matte|mask|depth|normal|position|filter)e?s?\d*")
"""Passes of such names are taken for data, unless they are named in full."""

DIFF, DIFFUSE = "diff", "diffuse"
"""These are the surface's colour in some renderers, as Octane's DifF and V-Ray's diffuse are, and light in others."""
DIFFUSE_IS_ALBEDO = {"vray": True, "v-ray": True, "arnold": False, "renderman": False, "karma": False}
"""A word in the file's header tells which."""

HOW_TO_RENDER = {
    "blender": "turn on View Layer > Passes > Denoising Data and save as multilayer OpenEXR",
    "arnold": "add the denoise_albedo and N AOVs",
    "vray": "add the Diffuse and Bump Normals render elements",
    "karma": "turn on the albedo and N render vars",
    "mitsuba": "wrap the integrator in an aov one with aovs='albedo:albedo,nn:sh_normal'",
    "rendertimeseconds": 'use pbrt\'s "gbuffer" film',  # pbrt-v4 writes this attribute, and not its own name
    "": "render albedo and normal passes, as layers or as files named like NAME_albedo and NAME_normal",
}


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


ROLES: dict[Role, Ranking] = {
    "color": COLOR, "albedo": ALBEDO, "normal": NORMAL, "motion": MOTION, "scalar": SCALAR, "vector": VECTOR,
    "data": DATA,
}  # fmt: skip
KNOWN: dict[str, tuple[Role, int]] = {
    plain(name): (role, rank) for role, ranks in ROLES.items() for rank, names in enumerate(ranks) for name in names
}


def role_of(name: str) -> Role | None:
    known = KNOWN.get(plain(name))
    return known[0] if known else "data" if is_cryptomatte(name) else None


def is_known(name: str) -> bool:
    return role_of(name) is not None


def is_cryptomatte(name: str) -> bool:
    """Cryptomatte's layers carry a rank, and often a name of the user's."""
    return "crypto" in plain(name)


def suggests_data(name: str, software: str) -> bool:
    """Whether a pass of this name is a guide or data, rather than something with noise to remove."""
    if plain(name) in (DIFF, DIFFUSE):
        return bool(diffuse_is_albedo(software))
    return role_of(name) not in (None, "color") or bool(NOT_BY_WILDCARD.fullmatch(plain(name)))


def diffuse_is_albedo(software: str) -> bool | None:
    """What a header's text says of `DIFF` and `DIFFUSE`, if anything."""
    return next((it for word, it in DIFFUSE_IS_ALBEDO.items() if word in software.lower()), None)


def rank(name: str, role: Role) -> int | None:
    """Lower is better; `None` if the name does not have this role."""
    found = KNOWN.get(plain(name))
    return found[1] if found and found[0] == role else None
