"""Completes the package in a CMake build folder, so that it runs from there:  stage.py FOLDER VERSION PROGRAM"""

import shutil
import sys
import tomllib
from pathlib import Path

source = Path(__file__).parent
folder, version = Path(sys.argv[1]), sys.argv[2]
for package in source.glob("*/__init__.py"):
    shutil.copytree(package.parent, folder / package.parent.name, dirs_exist_ok=True)
shutil.copy(source / "_gpugraph_command.py", folder)
shutil.copy(sys.argv[3], folder / "gpugraph")

# NetworkX finds its back ends by their entry points.
groups = tomllib.loads((source.parent / "pyproject.toml").read_text())["project"]["entry-points"]
metadata = folder / "gpugraph.dist-info"
metadata.mkdir(exist_ok=True)
(metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: gpugraph\nVersion: {version}\n")
(metadata / "entry_points.txt").write_text(
    "".join(f"[{group}]\n{name} = {value}\n" for group, points in groups.items() for name, value in points.items())
)
