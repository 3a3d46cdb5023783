"""Print tables of speed and size against the baseline: bench.py [TABLE]..."""

import json
import os
import random
import shlex
import sys
import tempfile
from functools import cache
from pathlib import Path

import measure
from measure import heading, ours, row, support

HERO = "--size 960x540 --dpr 2"
LOOKS = ("riso", "plasma")
STILL_FORMATS = ("png", "webp", "jpg", "avif")
baseline = cache(measure.baseline)


@cache
def baseline_decibels(look, clean=True):
    videos = [baseline(look, 120, name).files[0] for name in ("x.mp4", "x.webm")]
    found = measure.decibels(measure.plain(look, 120, clean=clean), *videos)
    return dict(zip(("x.mp4", "x.webm"), found))


def compare(label, base, run, *more):
    times = f"{run.seconds:.3g} / {base.seconds:.3g} s"
    size = f"{run.size / 1e3:,.0f} kB, {run.size / base.size:.0%}"
    row(label, times, f"{base.seconds / run.seconds:.1f}x", size, f"{run.megabytes:.0f} MB", *more)


def compare_heading(title, *more):
    heading(title, "Ours / baseline", "Faster", "Size, of baseline", "Memory", *more)


def compare_video(label, look, arguments, name, lossless, base_name=None):
    run = ours(arguments, name, repeats=1 if "av1" in arguments else 3)
    [decibels] = measure.decibels(measure.our_frames(lossless), run.files[0])
    base_name = base_name or name
    gain = f"{decibels:.1f} ({decibels - baseline_decibels(look)[base_name]:+.1f})"
    seam = "" if "--loop none" in arguments else support.seam(support.video_frames(run.files[0]))
    compare(label, baseline(look, 120, base_name), run, gain, seam and f"{seam:.2f}")


def clean_loop(look):
    return f"render {look} {HERO} --duration 4 --loop auto" + " --set grain=0" * (look == "plasma")


def main_job():
    compare_heading("Main job", "dB (over baseline)", "Seam")
    for look in LOOKS:
        job = f"render {look} {HERO}"
        for label, options in (("poster", {}), ("poster, cold cache", {"cold": True})):
            base = baseline(look, 1, "x.png", repeats=9, **options)
            compare(f"{look} {label}", base, ours(job, "x.png", repeats=9, **options), "", "")
        run = ours(f"{job} --duration 1", "x%04d.png", repeats=5)
        compare(f"{look} 30 PNG frames", baseline(look, 30, "x%04d.png", repeats=3), run, "", "")
        for name, label in (("x.mp4", "MP4"), ("x.webm", "WebM")):
            compare_video(
                f"{look} 4 s {label}", look, f"{job} --duration 4", name, clean_loop(look)
            )


def own_shader():
    compare_heading("`plasma-three.frag`", "dB (over baseline)", "Seam")
    shader = shlex.quote(str(measure.REFERENCE / "plasma-three.frag"))
    options = f"{HERO} --time 7.5 --duration 4 --loop none"
    for name, label in (("x.mp4", "4 s MP4"), ("x.webm", "4 s WebM")):
        lossless = f"render clean.frag {options}"
        compare_video(label, "plasma", f"render {shader} {options}", name, lossless)
    job = f"render {shader} {HERO} --time 7.5 --duration 1"
    base = baseline("plasma", 30, "x%04d.png", repeats=3)
    compare("30 PNG frames", base, ours(job, "x%04d.png", repeats=3), "", "")
    commands = (measure.our_frames(job), measure.plain("plasma", 30))
    run, base = (measure.timed(f"{each} >/dev/null", "none", repeats=5) for each in commands)
    times = f"{run.seconds:.3g} / {base.seconds:.3g} s"
    row("30 raw frames", times, f"{base.seconds / run.seconds:.2f}x", "", "", "", "")


def write_palettes(count):
    dice = random.Random(count)
    palettes = {
        f"palette {i}": [f"#{dice.getrandbits(24):06x}" for _ in range(3)] for i in range(count)
    }
    Path("palettes.json").write_text(json.dumps(palettes))
    return "--palettes palettes.json"


def batches():
    heading("Batch of posters", "Ours", "Faster than a baseline run each", "Memory")
    for look, count, options in (
        ("riso", 100, ""),
        ("riso", 100, "--vary-seed"),
        ("plasma", 20, ""),
    ):
        job = f"batch {look} {HERO} {write_palettes(count)} {options}"
        run, base = ours(job, "{name}.png", repeats=3), baseline(look, 1, "x.png", repeats=9)
        ratio = f"{base.seconds * count / run.seconds:.1f}x"
        row(f"{count} {look} {options}", f"{run.seconds:.3g} s", ratio, f"{run.megabytes:.0f} MB")


def other_formats():
    compare_heading("4 s, against the baseline's MP4", "dB (over baseline)", "Seam")
    for name, label in (("x.webp", "WebP"), ("x.gif", "GIF at 25 fps")):
        job = f"render riso {HERO} --duration 4" + " --fps 25" * (name == "x.gif")
        compare(f"riso {label}", baseline("riso", 120, "x.mp4"), ours(job, name, repeats=3), "", "")
    for look in LOOKS:
        job = f"render {look} {HERO} --duration 4 --codec av1"
        compare_video(f"{look} AV1", look, job, "x.mp4", clean_loop(look))


SIZES = ("320x180", "1920x1080", "3840x2160")


def untuned(look, dice, palette=True):
    """A look with a seed, a palette and a cell that nothing was tuned on."""
    name = dice.choice(support.report("list")["palettes"])["name"]
    options = f"{look} --seed {dice.getrandbits(32)}" + f" --palette {name}" * palette
    return options + f" --set cell={dice.choice((2, 4, 6))}" * (look == "riso")


def sweep_animations():
    dice = random.Random(1)
    columns = [(size, seconds) for size in SIZES for seconds in (1, 30)]
    heading("Milliseconds a frame", *(f"{size}, {seconds} s" for size, seconds in columns))
    jobs = [(look["name"], "x.mp4") for look in support.report("list")["looks"]]
    names = ("x.webm", "x%04d.png", "x.webp", "x.gif")
    for look, name in jobs + [(look, name) for look in LOOKS for name in names]:
        job, cells = f"render {untuned(look, dice)} --fps 25", []
        for size, seconds in columns:
            # A long run that the short one puts at over 20 s is left out.
            if seconds > 1 and cells[-1] * 25 * seconds > 20000:
                cells.append(None)
                continue
            cells.append(
                ours(f"{job} --size {size} --duration {seconds}", name).seconds * 40 / seconds
            )
        row(f"{look} {Path(name).suffix[1:]}", *(f"{cell:.3g}" if cell else "" for cell in cells))


def sweep_stills():
    dice = random.Random(2)
    heading("Seconds", *SIZES)
    for look in LOOKS:
        jobs = {kind: (f"render {untuned(look, dice)}", f"x.{kind}") for kind in STILL_FORMATS}
        batch = f"batch {untuned(look, dice, palette=False)} {write_palettes(20)} --vary-seed"
        for label, (job, name) in {**jobs, "batch of 20": (batch, "{name}.png")}.items():
            runs = (ours(f"{job} --size {size}", name) for size in SIZES)
            row(f"{look} {label}", *(f"{run.seconds:.2f}" for run in runs))


TABLES = {
    "main": main_job,
    "shader": own_shader,
    "batch": batches,
    "formats": other_formats,
    "animations": sweep_animations,
    "stills": sweep_stills,
}

if __name__ == "__main__":
    if not measure.REFERENCE.is_dir():
        print("The baseline and its shaders are not in ../shared.")
        sys.exit(77)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        measure.prepare()
        for table in sys.argv[1:] or ["main", "shader", "batch", "formats"]:
            TABLES[table]()
