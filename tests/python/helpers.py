import subprocess
import sys
import textwrap

ALGORITHMS = [
    "bfs",
    "sssp",
    "pagerank",
    "katz",
    "eigenvector",
    "components",
    "communities",
    "betweenness",
    "triangles",
    "clustering",
    "cores",
]
COMMAND = [sys.executable, "-c", "from _gpugraph_command import main; main()"]


def edges_of(graph):
    """{(source id, target id): weight or None}"""
    offsets, targets, weights = graph.to_csr()
    ids = graph.ids.tolist()
    return {
        (ids[vertex], ids[targets[arc]]): None if weights is None else weights[arc]
        for vertex in range(len(graph))
        for arc in range(offsets[vertex], offsets[vertex + 1])
    }


def run_python(source, *arguments):
    """The output of a program that has to succeed, in an interpreter of its own."""
    command = [sys.executable, "-c", textwrap.dedent(source), *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()
