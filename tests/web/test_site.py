"""The site, as a student and a teacher use it. scripts/test-web runs this."""

import io
import json
import math
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import DESKTOP, Browser, Server, pack, scene_link, unpack
from PIL import Image
from selenium.webdriver import Keys

OWN_KERNEL = """
// launch: squares<<<1, 8>>>(float[8]=1..)
__global__ void squares(float* a) {
    float x = a[threadIdx.x];
    a[threadIdx.x] = __fmul_ru(x, 0.1f) * x;
}
__global__ void endless(float* a) {
    for (unsigned long long i = 1; i != 0; ++i) a[0] = i;
}
"""
# Its blocks run in a new order each time, which is what that lesson shows.
SHUFFLED = "laplace-parallel-3-shuffled.json"
server = Server()


def differences(one, other, where=""):
    """The two C libraries may round a logarithm or a cosine differently in its last bit."""
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        return [found for key in one for found in differences(one[key], other[key], f"{where}/{key}")]
    is_close = isinstance(one, float) and isinstance(other, float) and math.isclose(one, other, rel_tol=1e-14)
    return [] if one == other or is_close else [f"{where}: {one} and {other}"]


class SiteTest(unittest.TestCase):
    can_pause = True

    def setUp(self):
        self.browser = Browser(server.address, self.can_pause)
        self.addCleanup(self.browser.close)
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def tearDown(self):
        self.assertTrue(self.browser.script("return document.getElementById('curtain').hidden"), "The program stopped.")
        requests = [address for address in self.browser.requests() if address.startswith("http")]
        self.assertEqual([address for address in requests if not address.startswith(server.address)], [])

    def scene(self):
        self.browser.settle()
        return unpack(self.browser.copy_link())

    def compiled(self, code):
        """As a scene holds it."""
        (self.folder / "own.cu").write_text(code)
        subprocess.run([os.environ.get("WARPGLASS_NVCC", "nvcc"), "-w", "-G", "-ptx", "own.cu"], cwd=self.folder, check=True)
        return {"name": "own.cu", "text": code, "ptx": {"as-written": (self.folder / "own.ptx").read_text()}}

    def expect_refusal(self, words):
        self.browser.wait_for(lambda: self.browser.dialogs() == ["Open"], "a message")
        self.assertIn(words, self.browser.texts())
        self.browser.press(Keys.ESCAPE)


class Student(SiteTest):
    def test_follows_a_lesson_and_comes_back_to_it(self):
        browser = self.browser
        browser.open("lesson=warps-divergence")
        browser.click_button("Odd or even costs more")
        browser.wait_for(lambda: "✓" in browser.texts(), "the verdict on the prediction")
        browser.press(Keys.ALT, Keys.ARROW_RIGHT)
        browser.reload()
        self.assertEqual(browser.copy_link(), server.address + "#lesson=warps-divergence&step=2")

    def test_steps_both_ways_in_code_that_cannot_be_changed(self):
        self.browser.open(scene_link(page="step", example="reverse", step=3))
        self.browser.press(Keys.F10)
        self.browser.press(Keys.F10)
        self.assertEqual(self.scene()["step"], 5)
        self.browser.press(Keys.SHIFT, Keys.F10)
        self.browser.drag((300, 400))
        self.browser.press("x")
        self.assertEqual([self.scene()[key] for key in ("step", "example")], [4, "reverse"])

    def test_paints_the_plate(self):
        self.browser.open(scene_link(page="heat", size=64, room="hot-wall", isolines=False))
        brightness = lambda: sum(self.browser.picture().getpixel((325, 520)))
        self.assertLess(brightness(), 350)
        self.browser.drag((250, 520), (300, 520), (400, 520))
        self.browser.wait_for(lambda: brightness() > 600, "a hot stroke")
        self.assertEqual({stroke[-1] for stroke in unpack(self.browser.copy_link())["strokes"]}, {"heater"})

    def test_drops_a_damaged_scene_and_loses_nothing(self):
        self.browser.open(scene_link(page="step", example="reverse", step=3))
        before = self.scene()
        (damaged := self.folder / "cut.warpglass").write_text(json.dumps(before, indent=1)[:100])
        self.browser.drop(damaged)
        self.expect_refusal("The file is damaged")
        self.assertEqual(self.scene(), before)


class StudentInAnOlderBrowser(Student):
    """No task can pause there."""

    can_pause = False

    def test_an_animation_is_refused_with_the_cause(self):
        self.browser.open(scene_link(page="step", example="reverse"))
        self.browser.press(Keys.ALT, "m")
        for then in ("x", "g", Keys.ENTER):
            self.browser.press(then)
        self.browser.wait_for(lambda: "needs a newer browser" in self.browser.texts(), "the refusal")


class Teacher(SiteTest):
    def test_own_kernel_runs_by_link_by_drop_and_from_the_site(self):
        scene = {"format": 1, "page": "step", "source": self.compiled(OWN_KERNEL), "step": 2}
        (file := self.folder / "own.warpglass").write_text(json.dumps(scene))
        server.extra["week%201.warpglass"] = file
        for arrive in (lambda: self.browser.open("scene=" + pack(scene)), self.browser.reload,
                       lambda: self.browser.open("file=week%201.warpglass"),
                       lambda: (self.browser.open(scene_link(page="launch")), self.browser.drop(file))):
            arrive()
            self.assertEqual([self.scene().get(key) for key in ("kernel", "step")], ["squares", 2])

    def test_links_reach_no_other_host_and_no_other_kind_of_file(self):
        # The same server, under another name.
        elsewhere = server.address.replace("localhost", "127.0.0.1")
        for fragment, words in [(f"file={elsewhere}a.warpglass", "only files of this site"),
                                ("file=index.html", "only scenes and decks"), ("file=none.warpdeck", "404"),
                                (scene_link(page="launch")[:-5], "cut short"), ("lesson=<b>x", "not a name")]:
            self.browser.open(fragment)
            self.expect_refusal(words)

    def test_a_decks_text_stays_text_for_a_screen_reader(self):
        title = "<img src=warpglass.svg><b>Bold"
        self.browser.open("slides=" + pack({"format": 1, "title": title, "slides": [{"title": title, "text": "A"}]}))
        self.browser.press(Keys.F5)
        self.browser.settle()
        self.assertIn(title, self.browser.texts())

    def test_exports_download(self):
        self.browser.open(scene_link(page="step", example="reverse", step=45))
        for key, name in [("p", "warpglass.png"), ("g", "warpglass.gif")]:
            self.browser.press(Keys.ALT, "m")
            for then in ("x", key, Keys.ENTER):
                self.browser.press(then)
            picture = Image.open(io.BytesIO(self.browser.download(name, 120)))
            self.assertEqual((picture.width, picture.n_frames), (2560, 1) if key == "p" else (1280, 5))

    def test_presenting_fills_the_screen_until_it_ends(self):
        is_full = lambda: self.browser.script("return document.fullscreenElement !== null")
        self.browser.open("deck=threads")
        self.browser.press(Keys.F5)
        self.browser.wait_for(is_full, "the full screen")
        self.assertEqual(self.browser.dialogs(), [])
        self.browser.script("return document.exitFullscreen()")
        self.browser.wait_for(lambda: self.browser.dialogs() == ["Deck"], "the deck's window")
        self.browser.open("lesson=waves")
        self.assertTrue(self.browser.copy_link().endswith("#lesson=waves&step=1"), "The keys work without that window.")

    def test_two_tabs_keep_each_others_progress(self):
        driver = self.browser.driver
        self.browser.open("lesson=waves&step=2")
        first = driver.current_window_handle
        driver.switch_to.new_window("tab")
        self.browser.open("lesson=grid-2d&step=3")
        driver.switch_to.window(first)
        self.browser.press(Keys.ALT, Keys.ARROW_LEFT)
        self.browser.open("lesson=grid-2d")
        self.assertTrue(self.browser.copy_link().endswith("step=3"))


class Engine(SiteTest):
    def test_an_endless_launch_gives_way_and_a_huge_one_is_refused(self):
        self.browser.open(scene_link(page="launch"))
        self.browser.follow(scene_link(page="step", source=self.compiled(OWN_KERNEL), kernel="endless", grid="1000", block="256",
                                       arguments=["float[1]"]))
        self.browser.wait_for(lambda: re.search("Emulating|Checking", self.browser.texts()), "word of the launch")
        for elements in (500_000_000, 2**29):
            self.browser.follow(scene_link(page="step", example="reverse"))
            self.browser.wait_for(lambda: "too little memory" not in self.browser.texts(), "the next scene")
            self.browser.follow(scene_link(page="step", example="reverse", arguments=[f"int[{elements}]"]))
            self.browser.wait_for(lambda: "too little memory" in self.browser.texts(), "the refusal")

    def test_arithmetic_has_the_desktops_bits(self):
        ptx = self.compiled(Path(__file__).with_name("arithmetic.cu").read_text())["ptx"]["as-written"]
        words = ["trace", "own.ptx", "--kernel", "arithmetic", "--grid", "4", "--block", "128", "--json"]
        self.browser.open()
        here, desktop = self.browser.run(words, {"own.ptx": ptx})["out"], subprocess.check_output([DESKTOP, *words], cwd=self.folder)
        here, desktop = (json.loads(text)["output"].splitlines() for text in (here, desktop))
        self.assertEqual([len(here), len(desktop)], [512 * 66] * 2)
        self.assertEqual([pair for pair in zip(here, desktop) if pair[0] != pair[1]][:10], [])

    def test_every_lessons_facts_equal_the_desktops(self):
        subprocess.run([DESKTOP, "lessons", "--check", "--keep", self.folder], check=True, stdout=subprocess.DEVNULL,
                       env=os.environ | {"WARPGLASS_NVCC": "none", "CUDA_VISIBLE_DEVICES": ""})
        self.browser.open()
        checked = self.browser.run(["lessons", "--check", "--keep", "kept"])
        self.assertEqual(checked["status"], 0, checked["out"] + checked["err"])
        here = {Path(name).name: json.loads(text) for name, text in checked["files"].items()}
        desktop = {path.name: json.loads(path.read_text()) for path in self.folder.glob("*.json")}
        self.assertEqual(here.keys(), desktop.keys())
        self.assertEqual(here.pop(SHUFFLED).keys(), desktop.pop(SHUFFLED).keys())
        self.assertEqual(differences(here, desktop), [])
