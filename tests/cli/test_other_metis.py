"""A METIS with another width of index than the build's, played by other_metis.c."""

import os
import sys
import unittest

from program import ProgramTest

FOLDER = os.environ.get("GPUGRAPH_OTHER_METIS")
OTHER = {"LD_LIBRARY_PATH": os.pathsep.join(filter(None, [FOLDER, os.environ.get("LD_LIBRARY_PATH")]))}


class OtherMetis(ProgramTest):
    def test_it_is_refused_before_it_gets_a_graph(self):
        for method in ("metis", "nested-dissection"):
            self.refused(1, "-bit indices, and gpugraph", "reorder", "roads.el", "--method", method, env=OTHER)


if __name__ == "__main__":
    if not FOLDER:
        print("needs a build with METIS")
        sys.exit(77)
    unittest.main()
