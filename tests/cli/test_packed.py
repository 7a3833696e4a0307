"""Compressed files and archives, as the public collections and people's own tools make them."""

import bz2
import gzip
import io
import itertools
import lzma
import signal
import struct
import tarfile
import unittest
import zipfile

from program import DEADLINE, ROADS, ProgramTest, matrix

EDGES = ROADS.encode()
DISTANCES = {"10": 0, "20": 1, "30": 2, "50": 2, "40": 3}
MATRIX = matrix("general", 60, *ROADS.splitlines()).encode()
OTHER = b"10 7\n"
COLUMN = b"%%MatrixMarket matrix array real general\n2 1\n1\n2\n"
LARGE = (b"#" * 1023 + b"\n") * (17 << 10)  # more than is held back of a tar, or parsed at once


def gz(data, level=1):
    return gzip.compress(data, level)


def zstd(data, window_bits=17):
    """One frame of stored blocks (RFC 8878)."""
    blocks = [data[i : i + 65536] for i in range(0, len(data), 65536)]
    heads = [(len(block) << 3 | (i == len(blocks) - 1)).to_bytes(3, "little") for i, block in enumerate(blocks)]
    return b"\x28\xb5\x2f\xfd\0" + bytes([window_bits - 10 << 3]) + b"".join(map(bytes.__add__, heads, blocks))


def tar(files, kind=tarfile.PAX_FORMAT):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=kind) as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            entry.type = tarfile.DIRTYPE if name.endswith("/") else tarfile.REGTYPE
            archive.addfile(entry, io.BytesIO(data))
    return out.getvalue()


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


class PackedTest(ProgramTest):
    def put(self, data, name="packed"):
        (self.folder / name).write_bytes(data)
        return name

    def run_program(self, *arguments, **options):
        try:
            return super().run_program(*arguments, **options)
        except AssertionError as failure:
            self.skip_if_not_built(str(failure))
            raise

    def skip_if_not_built(self, message):
        if "this build cannot read" in message:
            self.skipTest(message)

    def assert_roads(self, data, *options):
        self.assertEqual(self.distances(self.put(data), "--source", "10", *options), DISTANCES)

    def assert_refused(self, data, words, *options, code=1):
        message = self.run_program("info", self.put(data), *options, code=code).stderr
        self.skip_if_not_built(message)
        self.assertIn(words, message)


class Layers(PackedTest):
    def test_a_gzip_member_may_be_split_anywhere_between_two_reads(self):
        rows = [b"".join(b"%d %d\n" % (i, j * j % 97) for j in range(40)) for i in range(200)]
        members = []
        for member in map(gz, rows):
            comment = b"x" * ((128 << 10) - len(member) - 2) + b"\0"  # so each read ends one byte further on
            members.append(member[:3] + b"\x10" + member[4:10] + comment + member[10:])
        self.assertLess(max(len(gz(row)) for row in rows), len(rows))
        (self.folder / "split.gz").write_bytes(b"".join(members))
        (self.folder / "plain.el").write_bytes(b"".join(rows))
        converted = [self.text("convert", name, "--to", "csv", "-o", "-") for name in ("split.gz", "plain.el")]
        self.assertEqual(*converted)

    def test_content_decides_in_a_file_a_pipe_and_the_rest_of_a_file(self):
        one = {"roads.el": EDGES}
        skippable = struct.pack("<II", 0x184D2A5B, 3) + b"abc"
        samples = {
            "gzip members": gz(EDGES[:7]) + gz(b"") + gz(EDGES[7:]) + bytes(300_000),
            "zstd frames": skippable + zstd(EDGES[:7]) + skippable + zstd(EDGES[7:], 31) + skippable,
            "xz": lzma.compress(MATRIX),
            "bzip2": bz2.compress(b"") + bz2.compress(EDGES),
            "tar": tar(one, tarfile.GNU_FORMAT),
            "tar.xz": lzma.compress(tar(one)),
            "tar.zst": zstd(tar(one)),
            "zip": zipped(one),
            "zip.gz": gz(zipped(one)),
            "tar.gz in zip": zipped({"roads.tar.gz": gz(tar(one))}),
            "UTF-16 in gz in zip": zipped({"roads.txt.gz": gz(ROADS.encode("utf-16"))}),
            "bare UTF-16 in bzip2": bz2.compress(ROADS.encode("utf-16-be")),
        }
        for name, data in samples.items():
            with self.subTest(name):
                self.assert_roads(data)
                with self.start("packed", program="cat") as cat:
                    self.assertEqual(self.distances("-", "--source", "10", stdin=cat.stdout.buffer), DISTANCES)
                with open(self.folder / self.put(b"junk" + data), "rb", buffering=0) as file:
                    file.seek(4)
                    self.assertEqual(self.distances("-", "--source", "10", stdin=file), DISTANCES)

    def test_the_name_inside_tells_the_format(self):
        for name, data in (("a.mtx.gz", gz(EDGES)), ("a.zip", zipped({"b.MTX.xz": lzma.compress(EDGES)}))):
            message = self.run_program("info", self.put(data, name), code=1).stderr
            self.skip_if_not_built(message)
            self.assertIn("MatrixMarket", message)

    def test_text_ids_and_a_file_of_vertices_may_be_packed(self):
        guid = "{3F2504E0-4F89-11D3-9A0C-0305E82C3301}"
        edges = self.put(gz(f"{guid},Zoë\r\nZoë,😀\r\n".encode("utf-16")), "edges")
        vertices = self.put(lzma.compress("Åsa\n".encode()), "vertices")
        self.assertEqual(self.distances(edges, "--source", guid), {guid: 0, "Zoë": 1, "😀": 2})
        self.assertEqual(self.distances(edges, "--vertices", vertices, "--source", "Åsa"), {"Åsa": 0})

    def test_an_empty_stream_is_an_empty_file(self):
        for pack in (gz, lzma.compress, bz2.compress):
            self.assertIn("is empty", self.run_program("info", self.put(pack(b""))).stderr)

    def test_layers_have_a_limit(self):
        data = EDGES
        for _ in range(8):
            data = gz(data)
        self.assert_roads(data)
        self.assert_refused(gz(data), "limit of 8")

    def test_a_fault_has_its_member_and_line(self):
        self.assert_refused(gz(tar({"a/b.el": EDGES + LARGE + b"1\n"})), f"packed(a/b.el):{(17 << 10) + 7}: ")


class Damage(PackedTest):
    def test_a_checksum_behind_the_member_counts(self):
        data = bytearray(gz(tar({"roads.el": EDGES + LARGE, "README": LARGE})))
        self.assert_roads(data)
        data[-6] ^= 1
        self.assert_refused(data, "packed: the gzip data is damaged")

    def test_damage_is_named_and_not_the_garbage_that_it_makes(self):
        banner = gz(MATRIX + LARGE, 0).replace(b"coordinate", b"coordinatf")
        self.assert_refused(banner, "gzip data is damaged")
        header = gz(tar({"README": b"", "roads.el": EDGES + LARGE}), 0).replace(b"roads.el", b"roads.em")
        self.assert_refused(header, "gzip data is damaged")

    def start_on_silent_pipe(self, data, **options):
        self.assert_roads(gz(EDGES))
        process = self.start("bfs", "-", **options)
        process.stdin.buffer.write(data)
        process.stdin.flush()
        return process

    def test_an_early_error_does_not_wait_for_a_silent_pipe(self):
        process = self.start_on_silent_pipe(gz(b"%%MatrixMarket nonsense\n" + EDGES * 1200, 0)[:-8])
        self.assertEqual(process.wait(DEADLINE), 1)
        self.assertRegex(process.stderr.read(), "standard input:1: .*not checked to its end")

    def test_ctrl_c_does_not_either(self):
        data = gz(EDGES * 100_000, 0)[:-8]  # more than a pipe holds, so it is being read
        process = self.start_on_silent_pipe(data, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(DEADLINE), -signal.SIGINT)


class Members(PackedTest):
    def assert_roads_in_any_order(self, files, *options):
        names = list(files)
        for turn, pack in itertools.product(range(len(names)), (tar, zipped)):
            order = names[turn:] + names[:turn]
            with self.subTest(order=order, pack=pack.__name__):
                self.assert_roads(pack({name: files[name] for name in order}), *options)

    def test_suitesparse(self):
        companions = {"r/r_b.mtx": COLUMN, "r/r_G_1.mtx": COLUMN, "r/r_nodename.txt": OTHER, "r/about.txt": b"a b\n"}
        self.assert_roads_in_any_order({"r/": b"", "r/r.mtx": MATRIX, **companions})
        self.assert_roads_in_any_order({"./r.mtx": MATRIX, "./r_b.mtx": COLUMN, "./r_coord.mtx": COLUMN})

    def test_konect(self):
        others = {"r/README.r": b"text", "r/meta.r": b"code: R", "r/ent.r.person.name": OTHER}
        self.assert_roads_in_any_order({"r/out.r": b"% asym unweighted\n" + EDGES, **others})

    def test_network_repository_with_litter(self):
        litter = {"__MACOSX/r.edges": OTHER, "._r.edges": OTHER, ".DS_Store": b"\0"}
        self.assert_roads_in_any_order({"r.edges": EDGES, "readme.html": b"<html>", "r.node_labels": OTHER, **litter})

    def test_graphalytics(self):
        files = {"r.v": b"10\n99\n", "r.properties": b"a = b", "r-BFS": OTHER, "r-PR": OTHER, "r.e": EDGES}
        self.assert_roads_in_any_order(files)

    def test_a_lone_file_may_have_any_name(self):
        for name in ("roads", "Straßen.dat", "r/r_b.mtx", "deep/" * 40 + "r.el"):
            self.assert_roads_in_any_order({"README": b"", name: MATRIX})

    def test_large_companions_may_come_first(self):
        self.assert_roads(tar({"r/r_coord.mtx": COLUMN + LARGE, "r/r.mtx": MATRIX}))
        self.assert_roads(tar({"r/r_edges.txt": EDGES + LARGE}))

    def test_several_graphs_are_listed(self):
        pairs = (("a.mtx", "b.mtx"), ("a.mtx", "b.txt"), ("x_a.csv", "x_b.csv"), ("a/a.mtx", "b/b.mtx"), ("a", "b"))
        for (first, second), pack in itertools.product(pairs, (tar, zipped)):
            data = pack({first: OTHER, "README": b"", second: MATRIX})
            self.assert_refused(data, f"could be the graph: {first}, {second}; choose one with --member")
            self.assert_roads(data, "--member", second)
        self.assert_refused(tar({f"{i}.el": OTHER for i in range(30)}), "7.el and 22 more")

    def test_member_cannot_choose_between_versions_of_one_path(self):
        for options in ((), ("--member", "a.el")):
            self.assert_refused(tar({"a.el": OTHER, "./a.el": EDGES}), "has 2 versions of a.el; unpack", *options)

    def test_a_flow_problem_is_named_like_a_graph(self):
        self.assert_refused(tar({"a.max": OTHER, "b.gr": OTHER}), "could be the graph: a.max, b.gr")

    def test_what_follows_a_large_member_still_counts(self):
        self.assert_refused(tar({"a.el": EDGES + LARGE, "b.el": OTHER}), "could be the graph: a.el, b.el")
        self.assert_refused(tar({"r/about.txt": OTHER + LARGE, "r/r.mtx": MATRIX}), "use --member r/r.mtx")

    def test_member_takes_a_path_or_a_name_that_is_unique(self):
        files = {"a/g.el": OTHER, "b/g.el": EDGES, "b/README": EDGES}
        self.assert_roads_in_any_order(files, "--member", "./b/g.el")
        self.assert_roads_in_any_order(files, "--member", "README")
        self.assert_roads_in_any_order({"a/g.el": OTHER, "g.el": EDGES}, "--member", "g.el")
        self.assert_roads(zipped({"inner.tgz": gz(tar(files))}), "--member", "b/g.el")
        self.assert_refused(tar(files), "a/g.el, b/g.el", "--member", "g.el")
        self.assert_refused(zipped(files), 'no file "h"; give --member one of a/g.el, b/g.el', "--member", "h")
        for data in (EDGES, gz(EDGES)):
            self.assert_refused(data, "drop --member", "--member", "g.el", code=2)

    def test_archives_without_a_graph(self):
        self.assert_refused(zipped({}), "holds no file")
        self.assert_refused(tar({"README": EDGES}), "named like a graph: README")
        self.assert_refused(zipped({"[Content_Types].xml": b"", "xl/workbook.xml": b""}), "(.xlsx), which is not read")
        self.assert_refused(zipped({"mimetype": b"", "META-INF/manifest.xml": b""}), "as CSV")

    def test_an_encrypted_zip_is_named(self):
        data = bytearray(zipped({"roads.el": EDGES}))
        data[6] |= 1
        data[data.index(b"PK\1\2") + 8] |= 1
        self.assert_refused(data, "is encrypted")


if __name__ == "__main__":
    unittest.main()
