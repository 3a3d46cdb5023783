#!/usr/bin/python3
"""How many of these shaders loop with no step over 1.5 times the unlooped range's largest.

loops.py [--device=WHICH] SHADER...
"""

import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from measure import support


def judge(options, shader):
    """The loop's method, and its largest step over the unlooped range's."""
    job = [shader, *options, "--time-limit", 10]
    try:
        with tempfile.NamedTemporaryFile(suffix=".rgba") as file:
            summary = support.report("render", *job, "--size", "256x144", "-o", file.name)
            loop = np.fromfile(file.name, np.uint8).reshape(-1, 144, 256, 4)[..., :3]
        straight = support.frames(*job, "--duration", len(loop) / 30, size=(256, 144))
    except AssertionError:
        return "refused", 0
    largest = support.steps(straight)[:-1].max()
    if largest == 0:
        return "unmoving", 0
    return summary["outputs"][0]["loop"]["method"], support.steps(loop).max() / largest


if __name__ == "__main__":
    options = [word for word in sys.argv[1:] if word.startswith("--")]
    shaders = [word for word in sys.argv[1:] if word not in options]
    methods, seamless = Counter(), 0
    with ProcessPoolExecutor() as pool:
        for shader, (method, ratio) in zip(shaders, pool.map(partial(judge, options), shaders)):
            print(f"{shader} {method} {ratio:.2f}", flush=True)
            methods[method] += 1
            seamless += 0 < ratio <= 1.5
    animated = methods.total() - methods["refused"] - methods["unmoving"]
    print(f"{seamless} of {animated} animated shaders are seamless; {dict(methods)}")
