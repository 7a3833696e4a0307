"""A reader of .ggr snapshots that knows only what docs/snapshots.md says."""

import ctypes
import ctypes.util
import struct
from collections import namedtuple

SIGNATURE = b"\x89GGR\r\n\x1a\n"
HEADER = struct.Struct("<8s2I10QI4B3Q")
ENTRY = struct.Struct("<8s2I2Q")
METHOD = struct.Struct("<32s2Q")
Header = namedtuple(
    "Header",
    "signature version flags file_bytes vertices arcs loops duplicates weightless_rows right_vertices first r_first "
    "blocks sections block_shift merging kind r_kind reserved index_checksum checksum",
)
SYMMETRIC, UNDIRECTED, BIPARTITE = 1, 2, 4
SIGNED, TEXT = 1, 2
KNOWN = {"offsets", "targets", "weights", "minima", "ids", "text", "r-ids", "r-text", "method", "order"}
LIBRARY = ctypes.util.find_library("xxhash")
XXHASH = LIBRARY and ctypes.CDLL(LIBRARY)


def checksum(data):
    XXHASH.XXH3_64bits.restype = ctypes.c_uint64
    return XXHASH.XXH3_64bits(data, ctypes.c_size_t(len(data)))


def checksums(content, shift):
    return [checksum(content[at : at + (1 << shift)]) for at in range(0, len(content), 1 << shift)]


def code_of(name, item_bytes):
    return "d" if name in ("weights", "minima") else {1: "B", 4: "I", 8: "Q"}[item_bytes]


def sections_of(data, header):
    table_end = HEADER.size + ENTRY.size * header.sections
    end = table_end + 8 * header.blocks
    assert checksum(data[HEADER.size : end]) == header.index_checksum
    sections, found = {}, []
    for padded, flags, item_bytes, offset, length in ENTRY.iter_unpack(data[HEADER.size : table_end]):
        name = padded.rstrip(b"\0").decode()
        assert offset % 64 == 0 and data[end:offset] == bytes(offset - end)
        assert name in KNOWN or flags == 0
        end = offset + length
        found += checksums(data[offset:end], header.block_shift)
        if name == "method":
            method, parts, edge_cut = METHOD.unpack(data[offset:end])
            sections[name] = method.rstrip(b"\0").decode(), parts, edge_cut
        elif name in KNOWN:
            sections[name] = memoryview(data[offset:end]).cast(code_of(name, item_bytes)).tolist()
    assert end == len(data) and tuple(found) == struct.unpack_from(f"<{header.blocks}Q", data, table_end)
    return sections


def ids_of(sections, prefix, kind, first, count):
    steps = sections.get(prefix + "ids", range(count))
    if kind == TEXT:
        return [bytes(sections[prefix + "text"][begin:end]).decode() for begin, end in zip(steps, steps[1:])]
    least = first - 2**64 if kind == SIGNED and first >= 2**63 else first
    return [str(least + step) for step in steps]


def ordering(data):
    """The method as (name, parts, edge cut), and the vertex at each position. Either may be None."""
    sections = sections_of(data, Header(*HEADER.unpack_from(data)))
    return sections.get("method"), sections.get("order")


def read(data):
    """The header, the ids by vertex, and each arc as (from, to, weight, minimum)."""
    header = Header(*HEADER.unpack_from(data))
    assert (header.signature, header.checksum) == (SIGNATURE, checksum(data[:120]))
    assert (header.version, header.file_bytes) == (1, len(data))
    sections = sections_of(data, header)
    ids = ids_of(sections, "", header.kind, header.first, header.vertices - header.right_vertices)
    if header.flags & BIPARTITE:
        right = ids_of(sections, "r-", header.r_kind, header.r_first, header.right_vertices)
        ids = [f"L:{name}" for name in ids] + [f"R:{name}" for name in right]
    offsets, targets = sections["offsets"], sections["targets"]
    weights = sections.get("weights", [None] * header.arcs)
    minima = sections.get("minima", weights)
    names = [ids[vertex] for vertex in sections.get("order", range(header.vertices))]
    arcs = [
        (names[row], names[targets[arc]], weights[arc], minima[arc])
        for row in range(header.vertices)
        for arc in range(offsets[row], offsets[row + 1])
    ]
    return header, ids, arcs
