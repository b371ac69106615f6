"""The shipped kernels are those of today's source."""

import zipfile

from denoise_kernels.cuda import archive

REMEDY = "the archive is stale; run `python tools/build_cuda.py`"


def test_it_was_built_from_these_sources():
    assert archive.manifest().sources == archive.sources_digest(), REMEDY


def test_it_holds_just_what_the_official_and_built_in_models_ask_for(wanted):
    menus, launches = wanted
    assert archive.manifest().menus == menus, REMEDY
    with zipfile.ZipFile(archive.PATH) as shipped:
        names = {f"{archive.entry_name(family, key)}.{family.code}" for family, key in launches}
        assert set(shipped.namelist()) == names | {archive.MANIFEST}, REMEDY


def test_kernels_fit_their_cards_shared_memory(wanted):
    for family, key in wanted[1]:
        assert archive.manifest().kernels[archive.entry_name(family, key)].shared_bytes <= family.shared_bytes
