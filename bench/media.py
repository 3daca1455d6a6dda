"""Video through an effect, beside ffmpeg transcoding it with no filter and the same encoder settings."""

import shutil
from collections.abc import Iterator

from bench.measure import Bench, Row, Unavailable, best_time, run

FFMPEG = ["ffmpeg", "-v", "error", "-y"]
X264 = ["-c:v", "libx264", "-crf", 18, "-threads", 8, "-preset"]  # As undersea sets it.
CLIPS = {
    "test card": "testsrc2=s=1920x1080:d=2.4",
    # The hard case: the encoder predicts a steady pan almost for free, until the warp bends it.
    "grainy pan": "mandelbrot=s=2400x1200:start_scale=0.02,trim=end_frame=1,loop=59:1,"
    "crop=1920:1080:6*n:2*n,noise=c0s=4:c0f=t",
}


def transcoding(bench: Bench) -> Iterator[Row]:
    if not shutil.which("ffmpeg"):
        raise Unavailable("ffmpeg is missing")
    clip, out = bench.scratch / "1080p.mp4", bench.scratch / "out.mp4"
    for name, source in CLIPS.items():
        run([*FFMPEG, "-f", "lavfi", "-i", source, "-pix_fmt", "yuv420p", "-preset", "veryfast", clip])
        for speed, preset, target in [("auto", "ultrafast", 1.25), ("veryfast", "veryfast", None)]:
            ours = best_time([bench.undersea, "warp", clip, "--speed", speed, "--quiet", "-o", out])
            peer = best_time([*FFMPEG, "-i", clip, *X264, preset, out])
            yield Row(f"warp 1080p H.264, {name}, --speed {speed}", ours, "ffmpeg", peer, at_most=target)


CASES = [transcoding]
