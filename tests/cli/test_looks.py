"""What every built-in look promises, whichever looks there are."""

import io
import json

import numpy as np
import pytest
from PIL import Image

from support import ROOT, blocks, pixels, psnr, run, steps

PRESETS = {path.stem: json.loads(path.read_text()) for path in ROOT.glob("presets/looks/*.json")}
LOOKS = {name: preset["look"] for name, preset in sorted(PRESETS.items()) if "look" in preset}
every_look = pytest.mark.parametrize("look", LOOKS)


def still(look, *options, size="192x108"):
    run("render", look, "--size", size, *options, "-o", "still.png")
    return pixels("still.png")


def tones(picture, side):
    return blocks(picture, side).mean(2)


def likeness(a, b):
    return np.corrcoef(a.ravel(), b.ravel())[0, 1]


@every_look
def test_loop_keeps_its_pace_all_the_way_round(look):
    options = ["--size", "128x72", "--fps", 5, "--duration", 8, "--loop", "auto"]
    run("render", look, *options, "-o", "%d.png")
    frames = [pixels(f"{index}.png") for index in range(40)]
    changes = steps(frames)
    assert changes[-1] < 1.3 * max(changes[0], changes[-2]), "it jumps at the wrap"
    assert changes.min() > 0.25 * changes.max(), "it stalls, as a reversal would"
    assert np.array_equal(frames[0], still(look, size="128x72"))


@every_look
def test_composition_is_the_same_at_any_dpr(look):
    single = tones(still(look, size="384x216"), 24)
    for dpr in (1.5, 3):
        dense = still(look, "--dpr", dpr, size="384x216")
        assert likeness(single, tones(dense, int(24 * dpr))) > 0.98


@every_look
def test_any_seed_time_or_shape_gives_a_picture_of_its_own(look):
    cases = [(0, 7.5), (1, 7.5), (2**32 - 1, 7.5), (0, 1e6), (2**31, 1e6)]
    for size in ("320x180", "180x320"):
        pictures = [tones(still(look, "--seed", s, "--time", t, size=size), 10) for s, t in cases]
        for index, picture in enumerate(pictures):
            assert picture.std() > 4
            assert all(likeness(picture, other) < 0.98 for other in pictures[:index])


@every_look
def test_picture_keeps_within_a_pale_palette(look):
    picture = still(look, "--colors", "#c0d0f0,#e0d8f0,#f8f0f0").reshape(-1, 3)
    grain = 5
    assert (picture.min(0) >= np.array([0xC0, 0xD0, 0xF0]) - grain).all()
    assert (picture.max(0) <= np.array([0xF8, 0xF0, 0xF0]) + grain).all()


@every_look
def test_every_parameter_changes_the_picture(look):
    def draw(*options):
        return still(look, "--pointer", "0.3,0.4", *options, size="64x36")

    plain = draw()
    for name, parameter in LOOKS[look]["parameters"].items():
        default = parameter["default"]
        if "choices" in parameter:
            value = next(choice for choice in parameter["choices"] if choice != default)
        elif isinstance(default, bool):
            value = str(not default).lower()
        else:
            value = default + 0.4 * (parameter["max"] - default)
            value = parameter["min"] if parameter.get("type") == "integer" else value
        assert not np.array_equal(draw("--set", f"{name}={value}"), plain), name


@pytest.mark.parametrize(
    "look",
    [name for name, look in LOOKS.items() if look["kind"] == "smooth" and not look.get("sharp")]
)
def test_coarse_grid_loses_nothing(look):
    # Under twice the grid's height every pixel is shaded, and at three times that size the middle
    # pixel of each 3x3 stands on the same spot.
    height = 2 * LOOKS[look]["grid"] - 1
    options = ["--set", "grain=0"]
    full = still(look, *options, size=f"{height}x{height}")
    coarse = still(look, *options, "--dpr", 3, size=f"{height}x{height}")
    # Ribbons and ribs have edges that are one sample wide.
    assert psnr(full, coarse[1::3, 1::3]) > (45 if look in ("glass", "ribbons") else 50)


def test_riso_on_its_grid_has_the_inks_of_each_cell():
    # A hair more contrast asks for a finer grid than 2x2 cells, so every cell is shaded.
    each = still("riso", "--set", "cell=1", "--set", "contrast=1.0001", size="270x270")
    gridded = still("riso", "--set", "cell=1", size="270x270")
    assert 0.999 < (each == gridded).all(axis=-1).mean() < 1


def through_a_feed(picture):
    """How well fine detail outlasts halving and a rough JPEG, and how strong it then is."""

    def detail(image):
        grey = np.asarray(image.convert("L"), np.float32)[:312]
        return grey - np.kron(tones(grey[..., None], 8), np.ones((8, 8)))

    small = Image.fromarray(picture).resize((600, 315), Image.LANCZOS)
    saved = io.BytesIO()
    small.save(saved, "JPEG", quality=60)
    dots = detail(Image.open(saved))
    return likeness(dots, detail(small)), dots.std()


def test_card_keeps_its_dots_through_a_feed():
    run("render", "riso-card", "-o", "card.png")
    card = pixels("card.png")
    assert card.shape == (630, 1200, 3)
    kept, strength = through_a_feed(card)
    assert kept > 0.95 and strength > 25
    assert kept > through_a_feed(still("riso", size="1200x630"))[0]


@every_look
def test_sixteen_colours_give_a_rich_picture(look):
    wheel = ",".join(f"hsl({hue} 80% 55%)" for hue in range(0, 360, 24))
    picture = Image.fromarray(still(look, "--colors", f"black,{wheel}")).convert("HSV")
    hue, saturation, value = np.asarray(picture).reshape(-1, 3).T
    vivid = hue[(saturation > 128) & (value > 128)]
    assert (np.histogram(vivid, 6, (0, 256))[0] > 0.002 * hue.size).all()
