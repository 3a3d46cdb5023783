"""How much of each shader's default loop shows two pictures at once.

ghosts.py SHADER...

The two layers of a fade are the moment itself and the one a whole loop earlier, or frame 0 in a
fade that holds it. Among the 4x4 blocks in which they differ by over 20 levels, a ghost is one that
is more than a fifth of that difference from both.
"""

import sys
import tempfile

import numpy as np
from measure import support

SIZE = (320, 180)


def judge(shader):
    with tempfile.NamedTemporaryFile(suffix=".rgba") as file:
        found = support.report("render", shader, "--size", "%dx%d" % SIZE, "-o", file.name)
        loop = np.fromfile(file.name, np.uint8).reshape(-1, SIZE[1], SIZE[0], 4)[..., :3]
    found = found["outputs"][0]
    if "fade" not in found["loop"]:
        return found["loop"]["method"]
    start, length = support.report("show", shader)["time"], found["duration"]
    outgoing, incoming = (
        support.frames(shader, f"--time={time}", "--duration", length, "--loop", "none", size=SIZE)
        for time in (start, start - length)
    )
    # The last frames show which of the two came in.
    held = np.broadcast_to(outgoing[0], loop.shape)
    incoming = min(incoming, held, key=lambda layer: support.squared_error(loop[-5:], layer[-5:]))
    share = support.ghost_share(loop, outgoing, incoming)
    ratio = support.steps(loop).max() / support.steps(outgoing)[:-1].max()
    return (
        f"{share:.1%} ghosts, {found['loop']['method']} of {found['loop']['fade']:.1f} s in "
        f"{length:.1f} s, largest change {ratio:.2f} times the shader's own"
    )


if __name__ == "__main__":
    for shader in sys.argv[1:]:
        print(f"{shader}: {judge(shader)}", flush=True)
