"""The page that --report writes, and the pixels of its pictures."""

import base64
import struct
import unittest
import zlib
from html.parser import HTMLParser

from program import HAS_JSON, WITHOUT_JSON, ProgramTest, matrix

WHITE = (255, 255, 255)


def predict(kind, left, above, corner):
    nearest = min((left, above, corner), key=lambda value: abs(left + above - corner - value))
    return (0, left, above, (left + above) // 2, nearest)[kind]


def pixels_of(png):
    """The rows of colours in a PNG with an 8-bit palette."""
    chunks, at = {}, 8
    while at < len(png):
        size, kind = struct.unpack_from(">I4s", png, at)
        chunks[kind] = chunks.get(kind, b"") + png[at + 8 : at + 8 + size]
        at += size + 12
    width, height = struct.unpack_from(">II", chunks[b"IHDR"])
    palette = list(struct.iter_unpack("BBB", chunks[b"PLTE"]))
    data, above, rows = zlib.decompress(chunks[b"IDAT"]), [0] * (width + 1), []
    for start in range(0, height * (width + 1), width + 1):
        row = [0]
        for x in range(1, width + 1):
            row.append((data[start + x] + predict(data[start], row[-1], above[x], above[x - 1])) % 256)
        rows.append([palette[index] for index in row[1:]])
        above = row
    return rows


def inked(rows):
    return {(y, x): sum(colour) for y, row in enumerate(rows) for x, colour in enumerate(row) if colour != WHITE}


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.open, self.attributes, self.words, self.images = [], [], [], "", []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes
        if tag == "img":
            self.images.append(base64.b64decode(dict(attributes)["src"].split("base64,")[1], validate=True))
        elif tag != "meta":
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.words += data


class Report(ProgramTest):
    def page(self, graph, methods="random", **options):
        self.run_program("study", graph, "--methods", methods, "--report", "page.html", **options)
        page = Page(self.read("page.html"))
        self.assertEqual(page.open, [])
        return page

    def picture(self, size, entries):
        """Identity's matrix."""
        page = self.page(self.write("graph.mtx", matrix("general", size, *(f"{u + 1} {v + 1}" for u, v in entries))))
        if "libpng-dev" in page.words:
            self.skipTest("needs libpng-dev")
        self.assertEqual(len(page.images), 2)
        return pixels_of(page.images[0])

    def test_the_page_stands_alone(self):
        page = self.page("roads.el", "degree")
        self.assertEqual((page.tags.count("svg"), page.tags.count("table")), (9, 4))
        self.assertFalse({"script", "link", "a", "iframe"} & set(page.tags))
        self.assertNotRegex(self.read("page.html"), r"https?:|url\(|@import")
        for name, value in page.attributes:
            self.assertTrue(name == "src" or "nan" not in value, value)

    def test_names_and_ids_stay_text(self):
        graph = self.write("<script>&amp;'.csv", "source,target\n<b>,</dd><i>\n</dd><i>,<b>\n")
        order = self.write('"><u x=".csv', "vertex,position\n<b>,1\n</dd><i>,0\n")
        page = self.page(graph, order)
        self.assertFalse({"script", "b", "i", "u"} & set(page.tags))
        for text in (graph, order, "<b>", "</dd><i>"):
            self.assertIn(text, page.words)

    def test_trouble_is_told(self):
        self.assertIn("the graph is <too> large", self.page("roads.el", "degree", fault="refused-degree").words)
        self.assertIn("degree (wrong)", self.page("roads.el", "degree", fault="wrong-degree-bfs", code=3).words)

    def test_a_small_graph_has_a_pixel_for_each_arc(self):
        arcs = {(0, 1), (1, 4), (4, 2), (3, 3)}
        rows = self.picture(5, arcs)
        self.assertEqual((len(rows), len(rows[0])), (5, 5))
        self.assertEqual(set(inked(rows)), arcs)

    def test_a_lone_arc_shows_beside_a_dense_block(self):
        block = [(u, v) for u in range(16) for v in range(16)]
        shades = inked(self.picture(4096, [*block, *((u + 160, v) for u, v in block[:16]), (4095, 32)]))
        self.assertEqual(set(shades), {(0, 0), (10, 0), (255, 2)})
        self.assertLess(shades[0, 0], shades[10, 0] - 100)
        self.assertLess(shades[10, 0], shades[255, 2] - 100)
        self.assertLess(shades[255, 2], sum(WHITE) - 150)

    def test_cells_of_unequal_size_make_no_grid(self):
        shades = inked(self.picture(600, [(u, v) for u in range(40) for v in range(40)]))
        self.assertEqual(len({shades[y, x] for y in range(16) for x in range(16)}), 1)

    @unittest.skipUnless(HAS_JSON, "needs the build without optional libraries")
    def test_without_libpng_only_the_pictures_are_missing(self):
        page = self.page("roads.el", program=WITHOUT_JSON)
        self.assertEqual((page.images, page.tags.count("svg")), ([], 9))
        self.assertIn("libpng-dev", page.words)


if __name__ == "__main__":
    unittest.main()
