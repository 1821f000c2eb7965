#!/usr/bin/env python3
"""dump_map_interface.py DUMP_MAP SAMPLES: what a script written against 0.2 relies on, beyond 0.1.

Later releases may add flags and keys. They may not drop one, or change what it means.
"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

DUMP_MAP, SAMPLES = sys.argv[1], Path(sys.argv[2])
HALLS = Path(__file__).parent / "halls.map"


def run(*arguments, text=""):
    return subprocess.run([DUMP_MAP, *map(str, arguments)], input=text.encode(), capture_output=True)


class Interface(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.out = Path(folder.name)

    def test_level(self):
        level = json.loads(run(HALLS, "--level", "--rules", HALLS.with_suffix(".rules"), "--game",
                               "custom", "--merge-faces", "--seal").stdout)
        self.assertLessEqual({"game", "entities", "models", "textures", "lights", "groups",
                              "diagnostics", "seal"}, level.keys())
        self.assertIs(level["seal"]["sealed"], True)
        self.assertEqual(level["models"][0]["hulls"], 8)
        glass = [texture for texture in level["textures"] if texture["name"] == "glass"]
        self.assertEqual(glass[0]["transparency"], "translucent")

    def test_view(self):
        level = json.loads(run(HALLS, "--level", "--vis", "--from", "64,64,32").stdout)
        self.assertEqual(level["views"][0]["status"], "culled")
        self.assertTrue(0 < level["views"][0]["share"] < 1)

    def test_leak(self):
        holed = HALLS.read_text().replace(" floor ", " clip ")
        result = run("-", "--pointfile", self.out / "leak.pts", text=holed)
        self.assertIn(b"[leak]", result.stderr)
        self.assertEqual(len((self.out / "leak.pts").read_text().splitlines()[0].split()), 3)

    def test_bake(self):
        glb = self.out / "halls.glb"
        self.assertEqual(run(HALLS, "--seal", "--bake", "--luxel", 32, "--supersampling", 2, "-o",
                             glb).returncode, 0)
        self.assertIn(b"MOZ_lightmap", glb.read_bytes())

    def test_own_game(self):
        game = SAMPLES / "lantern"
        self.assertEqual(run(game / "garden.map", "--game-config", game / "GameConfig.cfg",
                             "--prefabs", "--lint", "--strict").returncode, 0)
        self.assertEqual(json.loads(run(game / "lantern.fgd", "--stats").stdout).keys() & {
            "point", "solid", "base"}, {"point", "solid", "base"})
        self.assertIn(b"[unknown-class]",
                      run(HALLS, "--entities", game / "lantern.fgd", "--lint").stderr)


unittest.main(argv=sys.argv[:1])
