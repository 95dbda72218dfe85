"""Checks that includes point one way between the folders of src/, and that the core stays free of the system."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder may include those of the lines above it, and not those beside it.
CORE = [["base"], ["graph"], ["format"], ["format1", "format2"], ["reader"], ["region"], ["output"], ["scene"]]
NATIVE = [["io", "wasm"], ["driver", "source"], ["unpack"], ["check"], ["encoder"], ["api"], ["cli"]]
RANK = {folder: rank for rank, folders in enumerate(CORE + NATIVE) for folder in folders}

# The core also builds as WebAssembly, which has no file, socket or thread and should stay small.
NOT_IN_CORE = re.compile(
    r"(filesystem|[fs]stream|iostream|regex|thread|future|unistd\.h|fcntl\.h|zlib\.h|(sys|openssl)/.*)"
)
# Each of these takes many seconds to compile.
IN_ONE_FILE = ["CLI/CLI.hpp", "nlohmann/json.hpp", "httplib.h"]
SERVER = Path("cli/view_server.cpp")  # has httplib for itself, apart from the client
INCLUDE = re.compile(r'^#include ["<]([^">]+)[">]', re.MULTILINE)


def problems(source: Path) -> Iterator[str]:
    heavy_users: dict[str, Path] = {}
    for path in sorted(path for path in source.rglob("*") if path.suffix in (".cpp", ".h")):
        folder = path.relative_to(source).parts[0]
        if folder not in RANK:
            yield f"{path}: its folder has no place among the layers; give it one in scripts/check_layers.py"
            continue
        for header in INCLUDE.findall(path.read_text()):
            other = header.split("/")[0] if "/" in header else folder
            if other != folder and RANK.get(other, -1) >= RANK[folder]:
                yield f"{path}: includes {header}, but {other}/ is not below {folder}/"
            if RANK[folder] < len(CORE) and NOT_IN_CORE.fullmatch(header):
                yield f"{path}: includes <{header}>, which the core may not use"
            if (header, path.relative_to(source)) == ("httplib.h", SERVER):
                continue
            if header in IN_ONE_FILE and heavy_users.setdefault(header, path) != path:
                yield f"{path}: includes <{header}>, which only {heavy_users[header]} should"


if __name__ == "__main__":
    found = list(problems(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1] / "src"))
    sys.exit("\n".join(found) or None)
