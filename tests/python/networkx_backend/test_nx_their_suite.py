"""NetworkX's own tests of our functions, with every call sent to us, and a count of those that we ran."""

import json
import os
import subprocess
import sys
from pathlib import Path

import networkx as nx

from gpugraph_networkx.interface import FUNCTIONS, VERSION

THEIR_ROOT = Path(nx.__file__).parent
SUITES = {
    "shortest_paths": ("unweighted", "weighted", "generic"),
    "components": ("connected", "weakly_connected", "strongly_connected"),
    "link_analysis": ("pagerank",),
    "centrality": (
        "betweenness_centrality",
        "betweenness_centrality_subset",
        "katz_centrality",
        "eigenvector_centrality",
        "closeness_centrality",
        "harmonic_centrality",
    ),
    ".": ("cluster", "core", "dag", "distance_measures"),
}
# Two of those files are mostly about other functions.
CHOSEN = "not (test_dag.py or test_distance_measures.py) or ancestors or descendants or eccentricity"


def run_their_tests(folder):
    files = [f"{THEIR_ROOT}/algorithms/{area}/tests/test_{name}.py" for area in SUITES for name in SUITES[area]]
    environment = {
        **os.environ,
        "NETWORKX_TEST_BACKEND": "gpugraph",
        "NETWORKX_FALLBACK_TO_NX": "True",
        "GPUGRAPH_NETWORKX_BACKEND": nx.config.backends.gpugraph.backend,
        "TALLY_FILE": str(folder / "tally.json"),
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), *map(os.path.abspath, sys.path)]),
    }
    options = ["-q", "-p", "tally", "-p", "no:cacheprovider", "--assert=plain", f"--confcutdir={THEIR_ROOT}"]
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-c",
        os.devnull,
        f"--rootdir={THEIR_ROOT}",
        *options,
        *files,
        "-k",
        CHOSEN,
    ]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()[-1], json.loads((folder / "tally.json").read_text())


def test_their_suite_runs_on_every_function(tmp_path, capsys):
    verdict, tally = run_their_tests(tmp_path)
    ran, declined = (set().union(*tally[event].values()) for event in ("ran", "declined"))
    with capsys.disabled():
        print(f"\n\n{'tests of NetworkX ' + nx.__version__:40}  ran on us  had a call declined")
        for name in FUNCTIONS:
            print(f"{name:40} {len(tally['ran'].get(name, [])):10} {len(tally['declined'].get(name, [])):20}")
        print(f"{verdict}: {len(ran)} ran on us, and {len(declined - ran)} were only declined")
    offered = {name for name, function in FUNCTIONS.items() if function.since <= VERSION}
    if VERSION < (3, 6):  # none of its tests has all nodes as targets
        offered.remove("betweenness_centrality_subset")
    assert offered - tally["ran"].keys() == set()
