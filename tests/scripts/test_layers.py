"""The sources keep to their layers, and scripts/layers.py sees it when they do not."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ("include", "src", "loaders", "kernels", "bench", "python", "examples", "docs")

# A file, what is added to it, and words from the fault that this must cause there.
BREACHES = (
    ("src/base/new.c", '#include "graph/csr.h"', "src/base/ may not include src/graph/csr.h"),
    ("loaders/table/new.c", '#  include "../../src/cpu/cpu.h"', "may not include src/cpu/cpu.h"),
    ("kernels/new.cu", '#include "cuda/card.h"', "may not include src/cuda/card.h"),
    ("src/verify/back_end.c", '#include "cpu/union_find.h"', "may not include src/cpu/union_find.h"),
    ("src/verify/formula.c", '#include "graph/ranking.h"', "may not include src/graph/ranking.h"),
    ("src/cuda/new.c", '#include "verify/verify.h"', "may not include src/verify/verify.h"),
    ("src/cli/new.c", "#include <base/error.h>", "may not include src/base/error.h"),
    ("bench/new.c", '#include "../src/cli/text.h"', "may not include src/cli/text.h"),
    ("python/extension/new.c", '#include "api/graph.h"', "may not include src/api/graph.h"),
    ("examples/new.c", '#include "loaders/loaders.h"', "may not include loaders/loaders.h"),
    ("src/elsewhere/new.c", "", "is in no layer"),
    ("include/gpugraph/header.h", "#include <cuda_runtime.h>", "CUDA's cuda_runtime"),
    ("include/gpugraph/type.h", "typedef struct CUstream_st *gg_stream;", "CUDA's CUstream_st"),
    ("include/gpugraph/bare.h", "/** Threads: any. */\nGG_API int gg_a(void);\nGG_API int gg_b(void);", "of gg_b"),
    ("include/gpugraph/vague.h", "/** Threads: maybe. */\nGG_API const char *gg_c(void);", "of gg_c"),
)


def check(root):
    return subprocess.run(
        [sys.executable, ROOT / "scripts/layers.py", root], check=False, capture_output=True, text=True
    )


class Layers(unittest.TestCase):
    def faults_after(self, additions):
        """By file, the faults in a copy of the sources with these lines added."""
        with tempfile.TemporaryDirectory() as scratch:
            for folder in FOLDERS:
                shutil.copytree(ROOT / folder, Path(scratch, folder))
            for path, line in additions:
                Path(scratch, path).parent.mkdir(exist_ok=True)
                with Path(scratch, path).open("a") as file:
                    print(line, file=file)
            run = check(scratch)
        self.assertEqual((run.returncode, run.stderr), (1, ""))
        return dict(fault.split(":", 1) for fault in run.stdout.splitlines())

    def test_the_sources_keep_the_rules(self):
        run = check(ROOT)
        self.assertEqual((run.stdout + run.stderr, run.returncode), ("", 0))

    def test_each_breach_is_named_and_nothing_else(self):
        harmless = ("src/base/comment.c", '/*\n#include "api/graph.h"\n*/')
        faults = self.faults_after([harmless, *(breach[:2] for breach in BREACHES)])
        self.assertCountEqual(faults, [path for path, _, _ in BREACHES])
        for path, _, words in BREACHES:
            self.assertIn(words, faults[path])

    def test_a_header_cannot_smuggle_another(self):
        faults = self.faults_after([("src/graph/csr.h", '#include "graph/colours.h"')])
        self.assertIn("src/graph/colours.h, which src/graph/csr.h brings in", faults["src/verify/verify.h"])


if __name__ == "__main__":
    unittest.main()
