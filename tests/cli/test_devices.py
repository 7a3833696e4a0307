"""`gpugraph devices`, and what happens without a GPU. A real one is hidden."""

import unittest

from program import NO_GPU, ProgramTest

CAUSE = "CUDA|driver|GPU"


class Devices(ProgramTest):
    def test_no_gpu_is_an_answer(self):
        listing = self.text("devices", env=NO_GPU)
        self.assertRegex(listing, rf"\ACPU +\d+ threads?, .* of memory\nGPU +none: .*({CAUSE})")
        result = self.json("devices", env=NO_GPU)["result"]
        self.assertEqual(result["gpus"], [])
        self.assertRegex(result["problem"], CAUSE)

    def test_each_gpu_is_described_or_excused(self):
        self.assertEqual(
            self.text("devices", fault="two-gpus").splitlines()[1:],
            [
                "GPU 0     Test Card",
                "          compute capability 9.0, 132 multiprocessors, 50.0 MiB of L2 cache",
                "          80.0 GiB of memory, 1.50 GiB free",
                "          driver for CUDA 13.1, built with CUDA 12.8",
                "GPU 1     unusable: it is busy",
            ],
        )
        good, busy = self.json("devices", fault="two-gpus")["result"]["gpus"]
        self.assertEqual((good["name"], good["memory_bytes"], good["problem"]), ("Test Card", 80 << 30, None))
        self.assertEqual(busy, {"device": 1, "problem": "it is busy"})


class MemoryOptions(ProgramTest):
    def test_a_size_has_units(self):
        for spellings in (("2G", "2048M", "2gib", "2147483648"), ("1.5kB", "1500B")):
            options = [word for size in spellings for word in ("--device-memory", size)]
            summary = self.json("bfs", "roads.el", *options, env=NO_GPU)  # two different sizes would be refused
            self.assertEqual((summary["mode"], summary["streaming"]), ("resident", None))
        run = self.run_program("bfs", "roads.el", "--device-memory", "2G", "--device-memory", "2GB", code=2)
        self.assertIn("given as both", run.stderr)

    def test_what_is_no_size_is_refused(self):
        for size in ("0", "-1G", "G", "2X", "1e9", "nan", "0x10", "2 G", "9999999999T"):
            run = self.run_program("bfs", "roads.el", f"--device-memory={size}", code=2)
            self.assertIn("give a size such as", run.stderr)

    def test_streaming_needs_a_gpu(self):
        self.assertRegex(self.run_program("bfs", "roads.el", "--chunk-arcs", "9", env=NO_GPU, code=1).stderr, CAUSE)
        run = self.run_program("bfs", "roads.el", "--chunk-arcs", "9", "--backend", "cpu", code=2)
        self.assertIn("the other options pick the CPU", run.stderr)


class WithoutGpu(ProgramTest):
    def test_insisting_on_it_fails_with_the_cause(self):
        self.write("out.csv", "precious\n")
        for options in (["--backend", "cuda"], ["--strategy", "naive"]):
            run = self.run_program("bfs", "roads.el", "-o", "out.csv", *options, env=NO_GPU, code=1)
            self.assertEqual(run.stdout, "")
            self.assertRegex(run.stderr, CAUSE)
        self.assertEqual(self.read("out.csv"), "precious\n")

    def test_a_small_graph_never_misses_it(self):
        self.assertEqual(self.run_program("bfs", "roads.el", env=NO_GPU).stderr, "")

    def test_a_large_graph_falls_back_with_a_warning(self):
        run = self.run_program("bfs", "grid:23", "--threads", "1", env=NO_GPU)
        self.assertRegex(run.stderr, r"\Agpugraph: warning: ran on the CPU: [^\n]+\n\Z")
        self.assertIn("8,388,608 vertices (100%)", run.stdout)
        self.assertIn("Back end  cpu", run.stdout)
        self.assert_fits_screen(run.stdout)


if __name__ == "__main__":
    unittest.main()
