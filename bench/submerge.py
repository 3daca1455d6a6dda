"""Submerge on a 1080p clip, beside x264 encoding the same frames."""

from collections.abc import Iterator
from pathlib import Path

from .measure import Bench, Row, best_time, existing, run

CLIP = Path("/usr/share/doc/opencv-doc/examples/data/vtest.avi")
FRAMES = 60


def submerge(bench: Bench) -> Iterator[Row]:
    """Both read raw frames and throw their output away; each time is a whole run over its frames."""
    clip = bench.scratch / "submerge.y4m"
    ffmpeg = ["ffmpeg", "-v", "error", "-i"]
    run([*ffmpeg, existing(CLIP), "-frames", FRAMES, "-vf", "scale=1920:1080", "-pix_fmt", "yuv420p", clip])
    peer = best_time([*ffmpeg, clip, "-c:v", "libx264", "-preset", "medium", "-f", "null", "-"]) / FRAMES
    ours = best_time([bench.undersea, "submerge", clip, "--quiet", "-o", "-"]) / FRAMES
    yield Row("submerge, a 1080p frame of a clip", ours, "x264 medium", peer, at_most=1)


CASES = [submerge]
