"""Headless Chromium on the site in build/web, served as by any plain file server."""

import base64
import functools
import io
import json
import tempfile
import threading
import time
import zlib
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from PIL import Image
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.wait import WebDriverWait

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "build/web"
DESKTOP = ROOT / "build/warpglass"
# Like a project on GitHub Pages, the site is not at the top of its host.
FOLDER = "/course/"


class Server(ThreadingHTTPServer):
    """It sends no special headers, and compresses nothing. `extra` has further files, by name."""

    def __init__(self):
        self.extra = {}
        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=SITE))
        threading.Thread(target=self.serve_forever, daemon=True).start()
        self.address = f"http://localhost:{self.server_port}{FOLDER}"


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        name = path.removeprefix(FOLDER)
        return str(self.server.extra.get(name) or super().translate_path("/" + name))

    def log_message(self, *arguments):
        pass


def pack(document):
    """A scene or a deck as a link holds it."""
    text = json.dumps(document).encode()
    return base64.urlsafe_b64encode(len(text).to_bytes(4, "big") + zlib.compress(text)).decode().rstrip("=")


def scene_link(**keys):
    return "scene=" + pack({"format": 1, **keys})


def unpack(link):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(link.split("=", 1)[1] + "==")[4:]))


class Browser:
    """A new profile, with a page of 1280x720."""

    def __init__(self, address, can_pause=True):
        self.address = address
        self.downloads = tempfile.TemporaryDirectory()
        options = webdriver.ChromeOptions()
        for argument in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--window-size=1280,860"):
            options.add_argument(argument)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver = webdriver.Chrome(service=Service("chromedriver"), options=options)
        self.driver.set_script_timeout(1200)
        self.command("Emulation.setDeviceMetricsOverride", width=1280, height=720, deviceScaleFactor=1, mobile=False)
        self.command("Browser.setDownloadBehavior", behavior="allow", downloadPath=self.downloads.name)
        self.command("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
        if not can_pause:
            self.command("Page.addScriptToEvaluateOnNewDocument", source="delete WebAssembly.Suspending;")

    def close(self):
        self.driver.quit()
        self.downloads.cleanup()

    def command(self, name, **parameters):
        return self.driver.execute_cdp_cmd(name, parameters)

    def script(self, text, *arguments):
        return self.driver.execute_script(text, *arguments)

    def wait_for(self, condition, what, seconds=30):
        return WebDriverWait(self.driver, seconds, poll_frequency=0.1).until(lambda _: condition(), what)

    def open(self, fragment="", settles=True):
        self.driver.get("about:blank")
        self.driver.get(self.address + (fragment and "#" + fragment))
        self.wait_for_picture(settles)

    def follow(self, fragment):
        """As when a link is pasted into the address bar of the running program."""
        self.script("location.hash = arguments[0]", fragment)

    def reload(self):
        self.driver.refresh()
        self.wait_for_picture()

    def wait_for_picture(self, settles=True):
        self.wait_for(lambda: self.script("return document.getElementById('curtain').hidden"), "the first picture")
        if settles:
            self.settle()

    def picture(self):
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")

    def settle(self, most_seconds=6):
        """Waits until the picture stands still, if it ever does."""
        deadline, before = time.monotonic() + most_seconds, None
        while time.monotonic() < deadline and before != (before := self.driver.get_screenshot_as_png()):
            time.sleep(0.4)

    def press(self, *keys):
        """The last key, while the others are held."""
        actions = ActionChains(self.driver)
        for held in keys[:-1]:
            actions.key_down(held)
        actions.send_keys(keys[-1])
        for held in keys[:-1]:
            actions.key_up(held)
        actions.perform()
        time.sleep(0.2)

    def drag(self, *points):
        """With one point it is a click."""
        events = [("mouseMoved", 0, points[0]), ("mousePressed", 1, points[0])]
        events += [("mouseMoved", 1, point) for point in points[1:]] + [("mouseReleased", 0, points[-1])]
        for kind, held, (x, y) in events:
            button = "none" if kind == "mouseMoved" and not held else "left"
            self.command("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, buttons=held, clickCount=1)
        time.sleep(0.2)

    def drop(self, path):
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.command("Input.dispatchDragEvent", type=kind, x=640, y=360, data=data)

    def dialogs(self):
        """The titles of the program's windows that show, other than the main one."""
        return self.script(
            """const root = document.querySelector('#screen > div').shadowRoot;
               return [...root.querySelectorAll('.qt-window.has-border')].filter((w) => w.style.display === 'block')
                   .map((w) => w.querySelector('.window-name').innerText);"""
        )

    def texts(self):
        """What the program offers to a screen reader, which this switches on."""
        return self.script(
            """const root = document.querySelector('#screen > div').shadowRoot;
               root.querySelector('button.hidden-visually-read-by-screen-reader')?.click();
               return [...root.querySelectorAll('.qt-window-a11y-container > [aria-hidden=false]')]
                   .map((each) => each.textContent).join('\\n');"""
        )

    def click_button(self, text):
        self.wait_for(lambda: text in self.texts(), f"the button {text}")
        self.drag(self.script(
            """const buttons = document.querySelector('#screen > div').shadowRoot.querySelectorAll('button');
               const box = [...buttons].find((each) => each.textContent === arguments[0]).getBoundingClientRect();
               return [box.x + box.width / 2, box.y + box.height / 2];""", text))

    def copy_link(self):
        self.script("return navigator.clipboard.writeText('')")
        self.press(Keys.CONTROL, Keys.SHIFT, "l")
        link = self.wait_for(lambda: self.script("return navigator.clipboard.readText()"), "a link")
        self.press(Keys.ESCAPE)
        return link

    def download(self, name, seconds=30):
        path = Path(self.downloads.name) / name
        self.wait_for(path.exists, f"the download of {name}", seconds)
        return path.read_bytes()

    def run(self, words, files=None):
        """Runs a command of the program. Of the files that it writes, those in JSON come back."""
        return self.script(
            """const given = Object.entries(arguments[1]).map(([name, text]) => [name, new TextEncoder().encode(text)]);
               const { written, ...ending } = await runWarpglass(arguments[0], given);
               const texts = written.filter(([name]) => name.endsWith('.json'))
                   .map(([name, bytes]) => [name, new TextDecoder().decode(bytes)]);
               return { ...ending, files: Object.fromEntries(texts) };""",
            words,
            files or {},
        )

    def requests(self):
        """The addresses that have been asked for since the last call."""
        events = (json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance"))
        return [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]

    def complaints(self):
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] in ("WARNING", "SEVERE")]
