"""Video through an effect, beside ffmpeg transcoding it with no filter and the same encoder settings."""

import shutil
from collections.abc import Iterator

from bench.measure import Bench, Row, Unavailable, best_time, run

FFMPEG = ["ffmpeg", "-v", "error", "-y"]
X264 = ["-c:v", "libx264", "-preset", "veryfast", "-crf", 18, "-threads", 8]  # undersea's defaults.


def transcoding(bench: Bench) -> Iterator[Row]:
    if not shutil.which("ffmpeg"):
        raise Unavailable("ffmpeg is missing")
    clip, out = bench.scratch / "1080p.mp4", bench.scratch / "out.mp4"
    # Like a camera's: a pan over detail at every scale, with grain.
    scene = "mandelbrot=s=2400x1200:start_scale=0.02,trim=end_frame=1,loop=59:1,crop=1920:1080:6*n:2*n,noise=c0s=4:c0f=t"
    run([*FFMPEG, "-f", "lavfi", "-i", scene, "-pix_fmt", "yuv420p", *X264, clip])
    ours = best_time([bench.undersea, "warp", clip, "--quiet", "-o", out])
    peer = best_time([*FFMPEG, "-i", clip, *X264, out])
    yield Row(
        "warp, 60 frames of 1080p H.264, file to file", ours, "ffmpeg with no filter", peer, at_most=1.25
    )


CASES = [transcoding]
