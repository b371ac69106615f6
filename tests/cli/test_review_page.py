"""The page of `denoise compare --html`, in a real browser."""

import os
import re
import sys
from pathlib import Path

import numpy as np
import pytest

from browser import CHROMIUM, chromium
from denoise.formats.color import Viewing
from denoise_cli import compare
from formats.makers import (
    AP1,
    AP1_TO_REC_709,
    HEIGHT,
    WIDTH,
    planes,
    quantized,
    scene,
    srgb,
    with_alpha,
    write_config,
    write_exr,
    write_image,
)

pytestmark = pytest.mark.skipif(
    not (CHROMIUM or os.environ.get("REQUIRE_CHROMIUM")), reason="there is no Chromium on the path"
)

A = (scene()[0].clip(0) * np.geomspace(0.25, 64, WIDTH)[:, None]).astype(np.float16).astype(np.float32)
B = A[::-1]
ACES = "ACES 2.0 - SDR 100 nits (Rec.709)"
SETTLED = "() => new Promise(requestAnimationFrame).then(() => document.getElementById('stage').ariaBusy === 'false')"
CANVAS_MIDDLE = """([width, height]) => {
  const canvas = document.getElementById("canvas"), corner = [canvas.width - width, canvas.height - height];
  return [...canvas.getContext("2d").getImageData(...corner.map((it) => Math.round(it / 2)), width, height).data];
}"""


class Tab:
    def __init__(self, page):
        self.page = page

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        for _ in range(3000):
            if self.page.evaluate(SETTLED):
                return self
        pytest.fail("the picture never came")

    def picture(self, *keys):
        """What the stage shows at actual size after these keys, in levels."""
        levels = self.press(*keys, "0", "p").page.evaluate(CANVAS_MIDDLE, [WIDTH, HEIGHT])
        return np.reshape(levels, (HEIGHT, WIDTH, 4))[..., :3]

    def values(self, row):
        cells = self.page.locator(f"#values-{row} span")
        cells.first.filter(has_text=re.compile(".")).wait_for()
        return [float(text) for text in cells.all_inner_texts() if text]

    def text(self, id):
        return self.page.text_content(f"#{id}")

    def options(self, id):
        return self.page.locator(f"#{id} option").all_inner_texts()


@pytest.fixture(scope="module")
def browser():
    assert CHROMIUM, "REQUIRE_CHROMIUM is set, but there is no Chromium on the path"
    with chromium() as launched:
        yield launched


@pytest.fixture
def review(browser, tmp_path, monkeypatch):
    """Makes a page and opens it. The page must raise no error, and ask for nothing but itself."""
    monkeypatch.setenv("OCIO", str(write_config(tmp_path)))
    page, path, faults = browser.new_page(viewport={"width": 1300, "height": 600}), tmp_path / "new" / "page.html", []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda it: it.url == path.as_uri() or it.url.startswith("blob:") or faults.append(it.url))

    def review(*arguments, edit=lambda content: content):
        compare.app([*map(str, arguments), "--html", str(path)], standalone_mode=False)
        path.write_bytes(edit(path.read_bytes()))
        page.goto(path.as_uri())
        return Tab(page).press()

    yield review
    page.close()
    assert faults == []


def stills(a=A, b=B, **header):
    names = "RGBA"[: a.shape[2]]
    return [write_exr(Path(name), planes("", it, names), **header) for name, it in (("a.exr", a), ("b.exr", b))]


def shots(count=5):
    """Frame 1001 + n is rolled down by n rows."""
    for frame in range(count):
        for name, image in ("a", A), ("b", B):
            write_exr(Path(name, f"s.{1001 + frame}.exr"), planes("", np.roll(image, frame, 0)))
    return "a", "b/s.####.exr"


def assert_shows(levels, wanted, within=0.62):
    np.testing.assert_allclose(levels, wanted.clip(0, 1) * 255, atol=within)


def test_wipe_flip_and_difference(review):
    tab = review(*stills())
    assert_shows(tab.picture(",", ","), srgb(np.hstack([A[:, :18], B[:, 18:]])))
    assert_shows(tab.picture("f"), srgb(A))
    assert_shows(tab.picture("f"), srgb(B))
    tab.page.click("#stage")
    assert_shows(tab.picture(), srgb(A))
    assert_shows(tab.picture("d"), 4 * abs(srgb(A) - srgb(B)), within=5)
    tab.page.select_option("#gain", "1")
    assert_shows(tab.picture(), abs(srgb(A) - srgb(B)), within=1.25)


def test_the_pointer_wipes_zooms_and_pans(review):
    tab = review(*stills())
    mouse, box = tab.page.mouse, tab.page.locator("#stage").bounding_box()
    middle = box["y"] + box["height"] / 2

    def drag(start, end):
        mouse.move(start, middle), mouse.down(), mouse.move(end, middle), mouse.up()
        return tab.press().text("position")

    drag(650, 5)
    assert_shows(tab.picture(), srgb(B))
    before = tab.press("0") and drag(700, 700)
    tab.press("f")
    for _ in range(3):
        mouse.wheel(0, -150)
    assert drag(700, 700) == before and int(tab.text("zoom")[:-1]) > 2000
    assert drag(700, 300) == before != drag(700, 700)


def test_highlights_survive_for_a_lower_exposure(review):
    tab = review(*stills(), "--exposure", "1")
    assert (A > 16).any() and tab.text("stops") == "+1.00"
    assert_shows(tab.picture("1"), srgb(A * 2))
    assert_shows(tab.picture(*["ArrowDown"] * 12), srgb(A / 32))
    assert_shows(tab.picture("e"), srgb(A * 2))


def test_views_are_those_of_the_configuration_that_work(review, capsys):
    tab = review(*stills(), "--view", "Cube root", "--exposure", "-3")
    assert tab.options("view") == ["Plain sRGB", "Root", "Cube root"] and "lost.cube" in capsys.readouterr().err
    lit = A / 8 > 0.002  # These two views are infinitely steep at black.
    assert_shows(tab.picture("1")[lit], np.cbrt(A / 8)[lit], within=1)
    assert_shows(tab.picture("Shift+V")[lit], np.sqrt(A / 8)[lit], within=1)
    assert_shows(tab.picture("v", "v"), srgb(A / 8))


def test_acescg_through_aces_and_plainly(review):
    tab = review(*stills(chromaticities=AP1), "--ocio", "ocio://default", "--view", ACES)
    error = abs(tab.picture("1") - Viewing(ACES, ocio="ocio://default").resolved().shown(A, AP1).clip(0, 1) * 255)
    assert error.mean() < 0.4 and np.quantile(error, 0.99) < 2
    assert_shows(tab.picture("Shift+V"), srgb(A @ AP1_TO_REC_709.T), within=0.8)


def test_a_png_is_shown_as_it_is_beside_a_render_with_a_view(review):
    png = write_image(Path("c.png"), levels := quantized(np.sqrt(B / 4)))
    tab = review(stills()[0], png, "--view", "Root", "--exposure", "-2")
    np.testing.assert_array_equal(tab.picture("2"), levels)


def test_layers_channels_and_alpha(review):
    albedo = scene()[1]
    for name, color in ("a.exr", A), ("b.exr", B):
        others = planes("albedo", albedo) | planes(name[0], albedo) | planes("CryptoObject00", albedo)
        write_exr(Path(name), planes("", with_alpha(color), "RGBA") | others)
    tab = review("a.exr", "b.exr")
    assert tab.options("layer") == ["RGB", "albedo"] and tab.text("psnr").endswith(" dB")
    assert_shows(tab.picture("2", "g"), srgb(B[..., [1, 1, 1]]))
    assert_shows(tab.picture("ArrowUp", "a"), with_alpha(B)[..., [3, 3, 3]])
    assert_shows(tab.picture("e", "l"), np.ones_like(albedo))
    assert_shows(tab.picture("a"), srgb(albedo))
    assert tab.text("psnr") == "equal"


def test_the_probe_gives_the_values_of_the_files_by_keyboard_alone(review):
    a = with_alpha(A)
    a[18, 23:25] = [-0.375, 1e-7, 3e9, 1], [np.nan, np.inf, 0, 1]
    tab = review(*stills(a, with_alpha(B))).press("z")
    assert tab.text("position") == "x 22  y 18"
    for row, wanted in enumerate([a[18, 22], with_alpha(B)[18, 22]]):
        np.testing.assert_allclose(tab.values(row), wanted, rtol=1e-3)
    for x in 23, 24:
        np.testing.assert_allclose(tab.press("Shift+ArrowRight").values(0), a[18, x], rtol=1e-3)
    np.testing.assert_allclose(tab.press("Shift+ArrowUp").values(2)[:3], B[17, 24] - A[17, 24], rtol=1e-3)
    tab.page.evaluate(
        "() => { window.drawn = []; CanvasRenderingContext2D.prototype.fillText = (it) => drawn.push(it) }"
    )
    assert {"-0.3750", "NaN", "inf"} <= set(tab.press("1").page.evaluate("drawn"))


def test_stepping_shows_each_frame(review):
    tab = review(*shots())
    for key, frame in ("2", 0), ("ArrowRight", 1), ("End", 4), ("ArrowRight", 0), ("ArrowLeft", 4), ("Home", 0):
        assert_shows(tab.picture(key), srgb(np.roll(B, frame, 0)), within=1.1)
        assert (tab.text("number"), tab.text("name-1")) == (f"{1001 + frame}", f"b/s.{1001 + frame}.exr")
    tab.page.click("#track")
    np.testing.assert_allclose(tab.press("z").values(0), np.roll(A, 2, 0)[18, 22], rtol=0.01)


@pytest.mark.parametrize("room", [b"", b"1e-9 * "], ids=["all frames cached", "two frames cached"])
def test_playback_loops_and_skips_no_frame(review, room):
    tab = review(*shots(), edit=lambda content: content.replace(b"CACHE_BYTES = ", b"CACHE_BYTES = " + room))
    seen = tab.page.evaluate_handle(
        """() => ({ all: new Promise((resolve) => {
          const number = document.getElementById("number"), seen = [];
          new MutationObserver(() => seen.push(+number.textContent) === 11 && resolve([...seen]))
            .observe(number, { childList: true });
          setTimeout(() => resolve(seen), 60000);
        }) })"""
    )
    tab.press("Space")
    assert seen.evaluate("it => it.all") == [1001 + n % 5 for n in range(1, 12)]
    paused = tab.press("Space").text("number")
    assert_shows(tab.picture("1"), srgb(np.roll(A, int(paused) - 1001, 0)), within=1.1)


def test_tab_reaches_every_control_and_each_keeps_its_own_keys(review):
    tab = review(*shots(2))
    count = tab.page.locator(":is(button, select, input, main):visible:not(:disabled)").count()
    for _ in range(count):
        tab.page.keyboard.press("Tab")
        tab.page.evaluate("document.activeElement.dataset.reached = ''")
    assert tab.page.locator("[data-reached]").count() == count > 20
    tab.page.focus("#exposure")
    assert (tab.press("ArrowRight").text("stops"), tab.text("number")) == ("+0.25", "1001")
    assert tab.press("?").page.is_visible("#help") and not tab.press("Escape").page.is_visible("#help")


def test_names_stay_text(review):
    layer = "</script><img src=x><!--$title"
    name = "a&amp;'$title.exr" if sys.platform == "win32" else "<img src=x>\"&amp;'$title<!--.exr"
    source = write_exr(Path(name), planes(layer, A))
    tab = review(source, stills()[1])
    assert (tab.text("name-0"), tab.options("layer"), tab.page.title()) == (name, [layer], f"{name} and b.exr")
    assert tab.page.locator("img").count() == 0 and os.fsencode(Path.cwd()) not in Path("new/page.html").read_bytes()


def test_a_page_that_was_cut_short_says_so_and_shows_what_it_has(review):
    tab = review(*shots(), edit=lambda content: content[: content.rindex(b"<!--") + 100])
    assert "cut short" in tab.page.inner_text("#message")
    assert_shows(tab.picture("1"), srgb(A), within=1.1)
