"""The site's size, start, frame rate and emulator, each beside its budget or the desktop program."""

import json
import statistics
import subprocess

from browser import DESKTOP, ROOT, Browser, Server, scene_link

PTX = ROOT / "build/app/bench/benchmarkKernels"
COUNT_FRAMES = """
    // Qt's pictures reach the page through this call. One counts if the plate's pixels have changed.
    const put = CanvasRenderingContext2D.prototype.putImageData;
    let frames = 0, last = 0;
    CanvasRenderingContext2D.prototype.putImageData = function (image, ...rest) {
        const pixels = new Int32Array(image.data.buffer);
        let digest = 0;
        for (let y = 70; y < 670; ++y)
            for (let x = 20; x < 620; x += 8) digest = (31 * digest + pixels[y * image.width + x]) | 0;
        if (digest !== last) ++frames;
        last = digest;
        put.call(this, image, ...rest);
    };
    const start = performance.now();
    await new Promise((done) => setTimeout(done, 3000));
    return 1000 * frames / (performance.now() - start);"""


def report(label, value, baseline_label, baseline, unit, at_most=None, at_least=None):
    ratio = value / baseline
    target, is_met = (f"at most {at_most}", ratio <= at_most) if at_most else (f"at least {at_least}", ratio >= at_least)
    print(f"{label}: {value:.3g} {unit}, against {baseline_label}: {baseline:.3g} {unit}. "
          f"Ratio {ratio:.2f}, target {target}: {'met' if is_met else 'MISSED'}", flush=True)


def measure_start(address):
    for label, fragment in [("the contents", ""), ("a lesson", "lesson=warps-divergence")]:
        seconds, megabytes = [], []
        for _ in range(3):
            browser = Browser(address)
            browser.open(fragment)
            seconds.append(browser.script("return performance.getEntriesByName('first picture')[0].startTime") / 1000)
            megabytes.append(browser.script("return performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)") / 1e6)
            browser.close()
        report(f"First picture of {label}, in a new profile", statistics.median(seconds), "budget", 3, "s", at_most=1)
    report("Download", max(megabytes), "budget", 12, "MB", at_most=1)


def measure_plate(browser):
    for label, speed in [("at the usual speed", 500), ("flat out", 0)]:
        browser.open(scene_link(page="heat", size=256, speed=speed), settles=False)
        report(f"A 256x256 plate {label}", browser.script(COUNT_FRAMES), "budget", 30, "fps", at_least=1)


def measure_emulator(browser):
    """The launches of the desktop's benchmark emulator-matmul."""
    browser.open()
    launch = ["--grid", "32x32", "--block", "16x16", "--threads", "1", "--json"]
    for argument in ["float[262144]=random", "float[262144]=random", "float[262144]=unset", "512"]:
        launch += ["--arg", argument]
    for kernel in ("matmul", "tiled"):
        for label, build, options in [("--no-checks", "optimised", ["--no-checks"]), ("every check", "optimised", []),
                                      ("as written, every check", "as-written", [])]:
            ptx = PTX / f"emulated.cu.{build}.ptx"
            words = ["trace", ptx.name, "--kernel", kernel, *launch, *options]
            native = [subprocess.check_output([DESKTOP, *words], cwd=PTX, stderr=subprocess.DEVNULL) for _ in range(3)]
            here = [browser.run(words, {ptx.name: ptx.read_text()})["out"] for _ in range(3)]
            least = [min(json.loads(text)["seconds"] for text in texts) for texts in (here, native)]
            report(f"{kernel}, {label}", least[0], "the desktop on one core", least[1], "s", at_most=3)


def main():
    server = Server()
    measure_start(server.address)
    browser = Browser(server.address)
    try:
        measure_plate(browser)
        measure_emulator(browser)
    finally:
        browser.close()


if __name__ == "__main__":
    main()
