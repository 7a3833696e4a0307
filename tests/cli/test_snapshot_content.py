"""Snapshots from another writer, whose checksums are right whatever they hold. Their blocks have only 64 bytes, so
a fault is tried on both sides of many borders."""

import itertools
import math
import struct
import unittest

import ggr
import test_snapshot

N = 20
BOTH_WAYS = ggr.SYMMETRIC | ggr.UNDIRECTED
RING = [sorted({(v - 1) % N, (v + 1) % N}) for v in range(N)]
NAMES = [f"name-{v:02}" + "x" * (v % 3) for v in range(N)]


def section(name, items, item_bytes=4, flags=1):
    return name, flags, item_bytes, struct.pack(f"<{len(items)}{ggr.code_of(name, item_bytes)}", *items)


def offsets_of(rows):
    return [0, *itertools.accumulate(map(len, rows))]


def csr(rows, offsets=None):
    return [section("offsets", offsets or offsets_of(rows)), section("targets", [*itertools.chain(*rows)])]


def text(names):
    return [section("ids", offsets_of(names), 8), section("text", "".join(names).encode(), 1)]


def method(name=b"mine", parts=0, edge_cut=0):
    return "method", 1, ggr.METHOD.size, ggr.METHOD.pack(name, parts, edge_cut)


def changed(items, index, value):
    return [*items[:index], value, *items[index + 1 :]]


def pack(sections, shift_last=0, **fields):
    sums = [checksum for *_, content in sections for checksum in ggr.checksums(content, 6)]
    start = ggr.HEADER.size + ggr.ENTRY.size * len(sections) + 8 * len(sums)
    table = body = b""
    for number, (name, flags, item_bytes, content) in enumerate(sections, 1):
        body += bytes(-(start + len(body)) % 64)
        offset = start + len(body) + (shift_last if number == len(sections) else 0)
        table += ggr.ENTRY.pack(name.encode(), flags, item_bytes, offset, len(content))
        body += content
    index = table + struct.pack(f"<{len(sums)}Q", *sums)
    header = ggr.Header(
        ggr.SIGNATURE, 1, 0, start + len(body), N, 2 * N, *[0] * 6, len(sums), len(sections), 6, *[0] * 6
    )
    head = ggr.HEADER.pack(*header._replace(index_checksum=ggr.checksum(index), **fields))[:120]
    return head + struct.pack("<Q", ggr.checksum(head)) + index + body


class ContentTest(test_snapshot.SnapshotCase):
    def save(self, sections, **fields):
        (self.folder / "a.ggr").write_bytes(pack(sections, **fields))
        return "a.ggr"

    def wrong(self, words, sections, **fields):
        self.refused(1, words, "bfs", self.save(sections, **fields), "--threads", "1")

    def test_sections_in_any_order_with_an_ignorable_one(self):
        sections = [*csr(RING), section("later", range(99), flags=0), *text(NAMES), section("weights", [2] * 2 * N, 8)]
        expected = {name: min(v, N - v) for v, name in enumerate(NAMES)}
        for order in sections, sections[::-1]:
            self.assertEqual(self.distances(self.save(order, flags=BOTH_WAYS, kind=ggr.TEXT)), expected)

    def test_an_ignorable_section_is_still_verified(self):
        (self.folder / "a.ggr").write_bytes(pack([*csr(RING), section("later", [1], flags=0)])[:-1] + b"\1")
        self.refused(1, "fails its checksum", "info", "a.ggr")

    def test_text_has_no_least_integer(self):
        self.wrong("a least integer for ids that are text", [*csr(RING), *text(NAMES)], kind=ggr.TEXT, first=1)

    def test_newer_files(self):
        self.wrong("it has format version 2, and versions up to 1 are read; upgrade", csr(RING), version=2)
        for fields in {"flags": 16}, {"reserved": 1}, {"merging": 6}, {"kind": 3}, {"r_kind": 3}:
            self.wrong("unknown feature; upgrade", csr(RING), **fields)
        self.wrong('knows its section "ordering"; upgrade', [*csr(RING), section("ordering", range(N))])
        self.wrong('knows its section "weights"; upgrade', [*csr(RING), section("weights", [1] * 2 * N, 8, flags=3)])

    def test_headers(self):
        for words, fields in [
            ("version is 0", {"version": 0}),
            ("size of its blocks", {"block_shift": 5}),
            ("size of its blocks", {"block_shift": 64}),
            ("index does not fit", {"blocks": 2**61}),
            ("index does not fit", {"blocks": 500}),
            ("than the file can hold", {"arcs": 2**62 + 2 * N}),
            ("than the file can hold", {"vertices": 2**31 - 1}),
            ("cut off", {"file_bytes": 2**50, "arcs": 2**40}),
            ("are impossible", {"loops": 2**32}),
            ("are impossible", {"duplicates": 2**63}),
            ("declares 1 loops and has 0", {"loops": 1}),
            ("yet not symmetric", {"flags": ggr.UNDIRECTED}),
            ("too many vertices", {"right_vertices": 1}),
            ("too many vertices", {"flags": 7, "right_vertices": N + 1}),
            ('"offsets" has the wrong size', {"vertices": N - 1}),
            ('"targets" has the wrong size', {"arcs": 2 * N + 1}),
            ('"weights" is missing', {"merging": 1}),
            ('"ids" is missing', {"kind": ggr.TEXT}),
            ("side without vertices", {"r_kind": ggr.SIGNED}),
            ("do not add up", {"block_shift": 7}),
            ("do not fit 64 bits", {"first": 2**64 - N + 1}),
            ("do not fit 64 bits", {"first": 2**63 - N + 1, "kind": ggr.SIGNED}),
        ]:
            with self.subTest(fields):
                self.wrong(words, csr(RING), **fields)

    def test_tables(self):
        self.wrong('"targets" is missing', csr(RING)[:1])
        self.wrong('"targets" twice', csr(RING) + csr(RING)[1:])
        self.wrong('"minima" contradicts the header', [*csr(RING), section("minima", [1] * 2 * N, 8)])
        self.wrong('"weights" has the wrong size', [*csr(RING), ("weights", 1, 0, bytes(16 * N))])
        for shift in -64, 4, 64, 2**63:
            self.wrong('"targets" is out of place', csr(RING), shift_last=shift)

    def test_offsets(self):
        offsets = offsets_of(RING)
        for v in range(2, N):
            self.wrong("offsets do not ascend", csr(RING, changed(offsets, v, offsets[v - 1] - 1)))
        for v, value in (0, 1), (N, 2 * N - 1), (N, 2**32 - 1):
            self.wrong("from 0 to the number of arcs", csr(RING, changed(offsets, v, value)))

    def test_targets(self):
        rows = [[0, 1, 2]] * N
        for v in range(N):
            for row in [0, 0, 2], [0, 2, 1]:
                self.wrong("targets of a vertex do not ascend", csr(changed(rows, v, row)), arcs=3 * N, loops=3)
            self.wrong("a target is no vertex", csr(changed(rows, v, [0, 1, N if v % 2 else 2**32 - 1])), arcs=3 * N)
        self.wrong("stays on its side", csr(RING), flags=7, right_vertices=N // 2)

    def test_false_symmetry(self):
        for v in range(N):
            self.wrong("its targets are not", csr(changed(RING, v, RING[v][1:])), flags=BOTH_WAYS, arcs=2 * N - 1)
        cycle = [[(v + 1) % N] for v in range(N)]  # whose degrees give nothing away
        self.wrong("its targets are not", csr(cycle), flags=ggr.SYMMETRIC, arcs=N)
        ones = [1] * 2 * N
        for value in -1, 1 + 2**-52:
            self.wrong("weights are not", [*csr(RING), section("weights", changed(ones, 9, value), 8)], flags=BOTH_WAYS)
        both = [section("weights", ones, 8), section("minima", changed(ones, 9, 0), 8)]
        self.wrong("its minima are not", csr(RING) + both, flags=BOTH_WAYS, merging=1)

    def test_weights(self):
        ones = [1] * 2 * N
        for arc, value in (0, math.nan), (7, math.inf), (8, -math.inf), (2 * N - 1, math.nan):
            self.wrong("not finite", [*csr(RING), section("weights", changed(ones, arc, value), 8)])
            both = [section("weights", ones, 8), section("minima", changed(ones, arc, value), 8)]
            self.wrong("not finite", csr(RING) + both, merging=1)

    def test_orderings(self):
        order = list(range(N))[::-1]
        for v in range(1, N):
            for words, vertex in ("a repeated vertex", order[v - 1]), ("no vertex", N), ("no vertex", 2**32 - 1):
                sections = [*csr(RING), method(), section("order", changed(order, v, vertex))]
                self.wrong(f"its ordering has {words} at position {v}", sections)
        self.wrong('"method" is missing', [*csr(RING), section("order", order)])
        self.wrong('"order" has the wrong size', [*csr(RING), method(), section("order", order[1:])])
        self.wrong('"method" has the wrong size', [*csr(RING), section("method", [0] * 12)])
        for name in b"", b"x" * 32, b"a\0b", b"\x1b[2J", b"\xff":
            self.wrong("no proper name", [*csr(RING), method(name)])
        for parts, edge_cut in (N + 1, 0), (2, 2 * N + 1), (0, 1):
            self.wrong("are impossible", [*csr(RING), method(parts=parts, edge_cut=edge_cut)])

    def test_sides_go_by_vertex(self):
        sides = {"flags": 7, "right_vertices": N // 2}
        in_turn = [position // 2 + position % 2 * N // 2 for position in range(N)]
        self.run_program("bfs", self.save([*csr(RING), method(), section("order", in_turn)], **sides), "--verify")
        self.wrong("stays on its side", [*csr(RING), method(), section("order", range(N))], **sides)

    def test_integer_ids(self):
        steps = list(range(0, 3 * N, 3))
        for v in range(1, N):
            self.wrong("ids do not ascend", [*csr(RING), section("ids", changed(steps, v, steps[v - 1]), 8)])
        self.wrong("do not start from 0", [*csr(RING), section("ids", changed(steps, 0, 1), 8)])
        self.wrong("does not fit 64 bits", [*csr(RING), section("ids", changed(steps, N - 1, 2**64 - 1), 8)], first=1)

    def test_text_ids(self):
        def wrong(words, names):
            self.wrong(words, csr(RING) + text(names), kind=ggr.TEXT)

        for v in range(1, N):
            wrong("ids do not ascend", changed(NAMES, v, NAMES[v - 1]))
            wrong("holds a NUL", changed(NAMES, v, NAMES[v] + "\0"))
        wrong("an id is empty", changed(NAMES, 0, ""))
        wrong("an id is too long", changed(NAMES, N - 1, "z" * 65536))
        self.wrong("where their text does", [*csr(RING), text(NAMES)[0], text(NAMES[1:])[1]], kind=ggr.TEXT)


if __name__ == "__main__":
    unittest.main()
