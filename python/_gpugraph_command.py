"""The `gpugraph` command. It lies outside the package, so that starting it imports neither that nor NumPy."""

import os
import signal
import sys


def main() -> None:
    """Becomes the program, whose exit status and signals are then the command's own."""
    program = os.path.join(os.path.dirname(__file__), "gpugraph", "gpugraph")
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, which the program would inherit
        signal.signal(number, signal.SIG_DFL)
    os.execv(program, [program, *sys.argv[1:]])
