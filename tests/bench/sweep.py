"""Times every command, look and format, with seeds, palettes and cells drawn at random."""

import random
import shlex
import shutil

import measure
from measure import heading, ours, row, support, write_palettes

SIZES = {
    "320x180": "--size 320x180 --dpr 1",
    "1080p": "--size 1920x1080 --dpr 1",
    "4K": "--size 1920x1080 --dpr 2",
}
LOOKS = ("riso", "plasma")
# What follows the look on the command line, and the output's name.
FORMS = {
    "vp9": ("", "x.webm"),
    "png frames": ("", "x%04d.png"),
    "webp": ("", "x.webp"),
    "gif": ("", "x.gif"),
    "y4m": ("--format y4m --loop none", None),
    "rgba": ("--format rgba --loop none", None),
    "av1": ("--codec av1", "x.webm"),
}


def untuned(look, dice, palette=True):
    """A label and the options for it."""
    name = dice.choice(support.report("list")["palettes"])["name"]
    options = f"{look} --seed {dice.getrandbits(32)}" + f" --palette {name}" * palette
    if look != "riso":
        return look, options
    cell = dice.randint(2, 7)
    return f"riso, cell {cell},", f"{options} --set cell={cell}"


def once(arguments, name):
    """One run, whose files are removed. Without a name, it writes to a pipe that nothing reads."""
    if name:
        run = ours(arguments, name)
        shutil.rmtree(run.files[0].parent)
        return run
    return measure.timed(f"{shlex.quote(support.PROGRAM)} {arguments} -q -o - >/dev/null", "none")


def animation_jobs():
    dice = random.Random(1)
    for look in support.report("list")["looks"]:
        label, options = untuned(look["name"], dice)
        yield f"{label} h264", f"render {options}", "x.mp4"
    yield "plasma.frag h264", f"render {measure.USERS_SHADER} --loop none", "x.mp4"
    for form, (more, name) in FORMS.items():
        for look in LOOKS:
            label, options = untuned(look, dice)
            yield f"{label} {form}", f"render {options} {more}", name
    for look in LOOKS:
        label, options = untuned(look, dice, palette=False)
        yield f"{label} batch of 2 h264", f"batch {options} {write_palettes(2)}", "{name}.mp4"
    for look in reversed(LOOKS):
        label, options = untuned(look, dice)
        yield f"{label} bundle", f"bundle {options}", "hero"


def animations():
    columns = [f"{size}, {seconds} s" for size in SIZES for seconds in (1, 30)]
    heading("Seconds", *columns, "MB at 4K, 1 s / 30 s", "Cores busy at 4K, 30 s")
    for label, job, name in animation_jobs():
        runs = [
            once(f"{job} {size} --fps 25 --duration {seconds}", name)
            for size in SIZES.values()
            for seconds in (1, 30)
        ]
        memory = f"{runs[-2].megabytes:.0f} / {runs[-1].megabytes:.0f}"
        row(label, *(f"{run.seconds:.3g}" for run in runs), memory, f"{runs[-1].cores:.1f}")


def still_jobs():
    dice = random.Random(2)
    for look in LOOKS:
        for kind in ("png", "webp", "jpg", "avif"):
            label, options = untuned(look, dice)
            yield f"{label} {kind}", f"render {options}", f"x.{kind}"
        label, options = untuned(look, dice, palette=False)
        for count in (20, 200):
            job = f"batch {options} {write_palettes(count)} --vary-seed"
            yield f"{label} batch of {count}", job, "{name}.png"


def stills():
    heading("Seconds", *SIZES, "MB at 4K")
    for label, job, name in still_jobs():
        runs = [once(f"{job} {size}", name) for size in SIZES.values()]
        row(label, *(f"{run.seconds:.2f}" for run in runs), f"{runs[-1].megabytes:.0f}")
    for command in ("list", "show riso", "doctor"):
        run = measure.timed(f"{shlex.quote(support.PROGRAM)} {command} >/dev/null", "none")
        row(command, f"{run.seconds:.2f}", "", "", "")
