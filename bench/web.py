"""The WebAssembly core in headless Chromium, beside a per-pixel JavaScript loop in the same page."""

import gzip
import json
import subprocess
from collections.abc import Iterator

from bench.measure import ROOT, Bench, Row, existing

WEB = ROOT / "bindings" / "web"


def browser(bench: Bench) -> Iterator[Row]:
    module = existing(WEB / "dist" / "lib" / "undersea.wasm")
    kilobytes = len(gzip.compress(module.read_bytes(), compresslevel=6)) / 1e3
    yield Row("browser: the module, gzipped", kilobytes, "the limit", 150, unit="KB", at_most=1)
    result = subprocess.run(["node", WEB / "bench" / "run.js"], capture_output=True, text=True, check=False)
    if result.returncode:
        raise RuntimeError(result.stderr)
    seconds = {name: milliseconds / 1e3 for name, milliseconds in json.loads(result.stdout).items()}
    for sampling in ("bilinear", "nearest"):
        ours, peer = seconds[f"warp, {sampling}"], seconds[f"plain {sampling}"]
        yield Row(f"browser: warp, 1080p, {sampling}", ours, "plain JavaScript loop", peer, at_most=0.1)
    for work in ("ripple", "submerge", "submerge, draft"):
        yield Row(f"browser: {work}, 1080p", seconds[work], "our warp, bilinear", seconds["warp, bilinear"])


CASES = [browser]
