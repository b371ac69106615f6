"""What renderers call their passes. To support another renderer, add its whole names here.

Names are matched whole, ignoring case, spaces and underscores. Earlier entries win; names in one tuple rank
alike, so a file that has two of them is ambiguous.
"""

import re
from typing import Literal

Role = Literal["color", "albedo", "normal", "motion", "data", "mask"]

Ranking = list[tuple[str, ...]]

COLOR: Ranking = [
    ("Combined",),  # Cycles
    ("",),  # bare RGB: Arnold, V-Ray, Redshift, pbrt, Mitsuba, MoonRay, Unreal and most others
    ("RGBA", "RGB", "C", "Ci", "Beauty", "RGB_color", "FinalImage"),  # Arnold, LuxCore, Karma, RenderMan, Octane
    ("Color", "Colour", "Image", "Noisy"),  # Blender's File Output node, Tungsten, Mitsuba
    ("hdr", "ldr"),  # Open Image Denoise's data sets
]
NOISY_COLOR = "Noisy Image"
"""Where Cycles keeps the raw render when it has denoised Combined itself."""
COMPOSITE = "Composite"
"""The view layer under which Blender saves its compositor's result."""

ALBEDO: Ranking = [
    ("Denoising Albedo", "Denoise Albedo"),  # Cycles; Arnold and Octane
    ("diffuse_albedo_noice",),  # Arnold
    ("albedo", "alb"),  # Arnold, Karma, RenderMan, MoonRay, pbrt, Mitsuba, LuxCore, Tungsten
    ("diffuse_albedo",),  # Arnold
    ("VisibleDiffuse",),  # Corona; its CShading_Albedo is a diagnostic, not a guide
    ("DiffuseFilter", "VRayDiffuseFilter", "DifF", "CShading_SourceColor"),  # Redshift, V-Ray, Octane, Corona
    ("DiffCol", "Diffuse Color"),  # Cycles
    ("BaseColor", "FinalImageBaseColor"),  # Unreal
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
DATA: Ranking = [
    ("Depth", "Z", "ZDepth", "VRayZDepth", "CGeometry_ZDepth", "Denoising Depth", "Mist", "WorldDepth"),
    ("Position", "WorldPosition", "P", "UV", "Alpha"),
    ("Cryptomatte", "CryptoObject", "CryptoMaterial", "CryptoAsset", "ObjectID", "MATERIAL_ID", "PuzzleMatte"),
    ("IndexOB", "IndexMA", "VRayObjectID", "VRayMtlID", "VRayRenderID", "VRayWireColor", "CMasking_WireColor"),
    ("Denoising Specular Albedo", "specular_albedo", "transmission_albedo", "CShading_Albedo"),
    ("GlossCol", "Glossy Color", "TransCol", "Transmission Color", "Object Index", "Material Index"),
    ("Denoising Roughness", "variance", "albedo_var", "normal_var", "albedoVariance", "normalVariance"),
]
"""Files of a folder that are named so are neither guides nor frames."""

DIFFUSE = "diffuse"
DIFFUSE_IS_ALBEDO = {"vray": True, "v-ray": True, "arnold": False, "renderman": False, "karma": False}
"""By a word in the file's header. Elsewhere it is not known whether `diffuse` is light or a surface colour."""

HOW_TO_RENDER = {
    "blender": "turn on View Layer > Passes > Denoising Data and save as multilayer OpenEXR",
    "arnold": "add the denoise_albedo and N AOVs",
    "vray": "add the Diffuse and Bump Normals render elements",
    "karma": "turn on the albedo and N render vars",
    "mitsuba": "wrap the integrator in an aov one with aovs='albedo:albedo,nn:sh_normal'",
    "": "render albedo and normal passes, as layers or as files named like NAME_albedo and NAME_normal",
}


def plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


ROLES: dict[Role, Ranking] = {"color": COLOR, "albedo": ALBEDO, "normal": NORMAL, "motion": MOTION, "data": DATA}
KNOWN: dict[str, tuple[Role, int]] = {
    plain(name): (role, rank) for role, ranks in ROLES.items() for rank, names in enumerate(ranks) for name in names
}


def is_known(name: str) -> bool:
    """Cryptomatte's layers carry a rank, and often a name of the user's."""
    return plain(name) in KNOWN or "crypto" in plain(name)


def rank(name: str, role: Role) -> int | None:
    """Lower is better; `None` if the name does not have this role."""
    found = KNOWN.get(plain(name))
    return found[1] if found and found[0] == role else None
