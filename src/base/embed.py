"""Write the C table behind assets.h: embed.py OUTPUT DEPFILE ROOT FOLDER..."""

import sys
from pathlib import Path


def main(output: str, depfile: str, root: str, *folders: str) -> None:
    tops = [Path(root, folder) for folder in folders]
    paths = sorted(path for top in tops for path in [top, *top.rglob("*")] if path.exists())
    lines = ['#include "base/assets.h"', "const SpAsset sp_asset_table[] = {"]
    for path in filter(Path.is_file, paths):
        data = path.read_bytes()
        numbers = ",".join(str(byte) for byte in data + b"\0")
        text = f"(const char *)(const unsigned char[]){{{numbers}}}"
        lines.append(f'{{"{path.relative_to(root)}", {text}, {len(data)}}},')
    lines.append("{0}};\n")
    Path(output).write_text("\n".join(lines))

    # Folders are listed too, so that a new file in one triggers a rebuild.
    escaped = (str(path).replace(" ", "\\ ") for path in paths)
    Path(depfile).write_text(f"{output}: {' '.join(escaped)}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
