#!/usr/bin/env python3
"""dump_map_interface.py DUMP_MAP SAMPLES: what a script written against 0.1 relies on.

Later releases may add flags and keys. They may not drop one, or change what it means.
"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

DUMP_MAP, SAMPLES = sys.argv[1], Path(sys.argv[2])
WRITTEN = Path(__file__).parent / "written"
DIALECTS = """quake quake-valve220 hexen2 quake2 quake2-valve220 daikatana quake3 quake3-brushdef
    quake3-valve220 doom3 doom3-valve220 quake4""".split()
QUAKE = SAMPLES / "dialects/quake.map"
QUAKE3 = SAMPLES / "dialects/quake3.map"


def run(*arguments, text=""):
    return subprocess.run([DUMP_MAP, *map(str, arguments)], input=text.encode(), capture_output=True)


def output_of(*arguments, text=""):
    return json.loads(run(*arguments, text=text).stdout)


class Interface(unittest.TestCase):
    def assert_has(self, item, **types):
        self.assertEqual({key: type(item.get(key)) for key in types}, types)

    def test_stats(self):
        expected = {"dialect": "quake", "entities": 3, "brushes": 3, "faces": 17, "patches": 0,
                    "invalid_brushes": 0, "volume": 98304, "errors": 0, "warnings": 0}
        stats = output_of("-", "--stats", "--threads", 2, text=QUAKE.read_text())
        self.assertEqual({key: stats[key] for key in expected}, expected)
        self.assertEqual((stats["bounds"]["min"], stats["bounds"]["max"]), ([0, 0, 0], [160, 72, 64]))
        self.assertAlmostEqual(stats["area"], 7168 + 9216 + 5632)

    def test_json(self):
        whole = output_of(QUAKE3, "--json")
        self.assert_has(whole, dialect=str, entities=list, diagnostics=list)
        world = whole["entities"][0]
        self.assert_has(world, line=int, properties=list, brushes=list, patches=list)
        self.assertIn(["classname", "worldspawn"], world["properties"])
        brush = world["brushes"][0]
        self.assert_has(brush, line=int, vertices=list, faces=list)
        self.assertIn([64, 32, 16], brush["vertices"])
        face = brush["faces"][0]
        self.assert_has(face, line=int, texture=str, polygon=list, uv=list, flags=list)
        self.assertEqual((face["uv_unit"], len(face["uv"][0]), len(face["flags"])), ("texels", 2, 3))
        patch = world["patches"][0]
        self.assert_has(patch, line=int, texture=str, width=int, height=int, points=list)
        self.assertEqual(len(patch["points"][0]), 5)
        world = output_of(SAMPLES / "dialects/meshdef.map", "--json")["entities"][0]
        self.assert_has(world["unknown_blocks"][0], line=int, keyword=str, text=str)
        self.assertEqual(world["brushes"][0]["faces"][0]["uv_unit"], "repeats")

    def test_diagnostics_and_exit_codes(self):
        flat = "{\n{\n( 0 0 0 ) ( 0 0 0 ) ( 0 0 0 ) a 0 0 0 1 1\n}\n}\n"
        found = {item["code"]: item for item in output_of("-", "--json", text=flat)["diagnostics"]}
        problem = found["degenerate-plane"]
        self.assert_has(problem, message=str, entity=int, brush=int, face=int)
        self.assertEqual((problem["severity"], problem["line"], problem["column"]), ("warning", 3, 1))
        checked = run("-", "--check", text=flat)
        self.assertRegex(checked.stderr, rb"<stdin>:3:1: warning: .* \[degenerate-plane\]\n")
        self.assertEqual((checked.returncode, checked.stdout), (0, b""))
        self.assertEqual(run("-", "--check", "--strict", text=flat).returncode, 1)
        self.assertEqual(run("-", "--check", text="{").returncode, 1)
        self.assertEqual(run(SAMPLES / "absent.map").returncode, 2)
        for flag in ("--help", "--version"):
            self.assertEqual(run(flag).returncode, 0)

    def test_games_and_limits(self):
        for game in "quake hexen2 half-life quake2 daikatana quake3 doom3 quake4".split():
            self.assertEqual(run(QUAKE, "--check", "--game", game).returncode, 0, game)
        for limit in "file-size brush-faces patch-size coordinate".split():
            self.assertIn(b"[limit-exceeded]", run(QUAKE3, "--check", "--max-" + limit, 1).stderr, limit)
        for limit in ("patch-triangles", "nesting", "diagnostics"):
            self.assertEqual(run(QUAKE3, "--check", "--max-" + limit, 1000).returncode, 0, limit)

    def test_output(self):
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder)
            for dialect in DIALECTS:
                self.assertEqual(run(QUAKE, "-o", out / "a.map", "--to", dialect).returncode, 0)
                self.assertEqual(output_of(out / "a.map", "--stats")["dialect"], dialect)
            (out / "grey.lmp").write_bytes(bytes(768))
            flags = ["--textures", SAMPLES / "courtyard.wad", "--palette", out / "grey.lmp",
                     "--keep-hidden", "--scale", 1]
            self.assertEqual(run(QUAKE, "--output", out / "a.obj", *flags).returncode, 0)
            lines = (line.split() for line in (out / "a.obj").read_text().splitlines())
            self.assertIn([64, 16, -32], [[float(n) for n in w[1:]] for w in lines if w[:1] == ["v"]])
            run(QUAKE, "-o", out / "a.glb")
            self.assertEqual((out / "a.glb").read_bytes()[:4], b"glTF")
            for view in ("start", "overview"):
                run(QUAKE, "-o", out / f"{view}.png", "--view", view, "--width", 8, "--height", 4)
                self.assertEqual((out / f"{view}.png").read_bytes()[16:24], bytes([0, 0, 0, 8, 0, 0, 0, 4]))
        for name in ("hills.lvl", "showroom.bzw"):
            self.assertEqual(run(SAMPLES / "foreign" / name, "--check").returncode, 0)

    def test_maps_that_this_release_wrote(self):
        for dialect in DIALECTS:
            with self.subTest(dialect):
                whole = output_of(WRITTEN / f"{dialect}.map", "--json")
                self.assertEqual((whole["dialect"], whole["diagnostics"]), (dialect, []))
                self.assertEqual([len(entity["brushes"]) for entity in whole["entities"]], [2, 1, 0])
                self.assertEqual(len(whole["entities"][0]["patches"]), DIALECTS.index(dialect) // 6)
                volume = output_of(WRITTEN / f"{dialect}.map", "--stats")["volume"]
                self.assertAlmostEqual(volume, 98304, places=3)


unittest.main(argv=sys.argv[:1])
