#!/usr/bin/python3
"""Print tables of speed and size against the baseline: bench.py [TABLE]..."""

import os
import sys
import tempfile
from functools import cache

import measure
import sweep
from measure import heading, ours, row, support, write_palettes

HERO = "--size 960x540 --dpr 2"
LOOKS = ("riso", "plasma")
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
    compare_heading("`plasma.frag`", "dB (over baseline)", "Seam")
    shader = measure.USERS_SHADER
    options = f"{HERO} --time 7.5 --duration 4 --loop none"
    for name, label in (("x.mp4", "4 s MP4"), ("x.webm", "4 s WebM")):
        lossless = f"render clean.frag {options}"
        compare_video(label, "plasma", f"render {shader} {options}", name, lossless)
    job = f"render {shader} {HERO} --time 7.5 --duration 1 --loop none"
    base = baseline("plasma", 30, "x%04d.png", repeats=3)
    compare("30 PNG frames", base, ours(job, "x%04d.png", repeats=3), "", "")
    commands = (measure.our_frames(job), measure.plain("plasma", 30))
    run, base = (measure.timed(f"{each} >/dev/null", "none", repeats=5) for each in commands)
    times = f"{run.seconds:.3g} / {base.seconds:.3g} s"
    row("30 raw frames", times, f"{base.seconds / run.seconds:.2f}x", "", "", "", "")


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


def other_sizes():
    """The main job at other sizes, where the default cell is 2 pixels."""
    compare_heading("2 s at DPR 1")
    for look, cell in (("riso", 2), ("plasma", 0)):
        for size, repeats in (((320, 180), 5), ((1920, 1080), 1), ((3840, 2160), 1)):
            job = f"render {look} --size {size[0]}x{size[1]} --duration 2 --seed 11"
            for name in ("x.mp4", "x.webm"):
                base = measure.baseline(look, 60, name, size, cell, repeats=repeats)
                run = ours(job, name, repeats=repeats)
                compare(f"{look} {size[0]}x{size[1]} {name[2:]}", base, run)


TABLES = {
    "main": main_job,
    "shader": own_shader,
    "batch": batches,
    "formats": other_formats,
    "sizes": other_sizes,
    "animations": sweep.animations,
    "stills": sweep.stills,
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        measure.prepare()
        for table in sys.argv[1:] or ["main", "shader", "batch", "formats"]:
            TABLES[table]()
