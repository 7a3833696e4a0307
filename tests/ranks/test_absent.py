"""A build without MPI, in the environment that mpirun gives each rank."""

import os
import unittest

from program import ProgramTest

WITHOUT_MPI = os.environ["GPUGRAPH_WITHOUT_MPI"]


def as_rank(rank, count):
    return {"program": WITHOUT_MPI, "env": {"OMPI_COMM_WORLD_RANK": str(rank), "OMPI_COMM_WORLD_SIZE": str(count)}}


class Absent(ProgramTest):
    def test_the_first_rank_says_so(self):
        self.refused(1, "libopenmpi-dev", "bfs", "roads.el", **as_rank(0, 3))

    def test_the_others_do_nothing(self):
        run = self.run_program("bfs", "roads.el", "-o", "out.csv", **as_rank(2, 3))
        self.assertEqual((run.stdout, run.stderr, self.files()), ("", "", ["roads.el"]))

    def test_one_rank_needs_none(self):
        self.assertIn("Reached", self.text("bfs", "roads.el", **as_rank(0, 1)))


if __name__ == "__main__":
    unittest.main()
