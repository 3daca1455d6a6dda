"""Making and reading media with other programs than ours."""

import json
import subprocess

import numpy as np
from PIL import Image, ImageSequence

UNCHANGED = ("--strength", 0)


def ffmpeg(*args, **options):
    words = ["ffmpeg", "-v", "error", "-y", *map(str, args)]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, **options).stdout


def probe(path, *args):
    words = ["ffprobe", "-v", "error", "-of", "json", "-show_streams", "-show_format", *args, str(path)]
    return json.loads(subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout)


def streams(path, kind):
    return [stream for stream in probe(path)["streams"] if stream["codec_type"] == kind]


def frame_times(path):
    packets = probe(path, "-select_streams", "v", "-show_packets")["packets"]
    return sorted(float(packet["pts_time"]) for packet in packets)


def decode(path, width, height):
    """Every frame as ffmpeg shows it: upright RGB, by the file's own tags."""
    flags = "bicubic+accurate_rnd+full_chroma_int"
    raw = ffmpeg("-i", path, "-vsync", 0, "-sws_flags", flags, "-f", "rawvideo", "-pix_fmt", "rgb24", "-")
    return np.frombuffer(raw, np.uint8).reshape(-1, height, width, 3)


def clip(path, *args, size="64x48", seconds=0.5, sound=False):
    """A moving test card at 20 fps, with a tone if asked. `args` are for the output."""
    tone = ["-f", "lavfi", "-i", f"sine=d={seconds}"] if sound else []
    ffmpeg("-f", "lavfi", "-i", f"testsrc=s={size}:r=20:d={seconds}", *tone, *args, path)


def ramps(width=48, height=32):
    """Smooth, and different under every turn and flip."""
    y, x = np.mgrid[:height, :width]
    return np.dstack([40 + 170 * x / width, 200 - 150 * y / height, 90 + 0 * x]).astype(np.uint8)


def noise(*shape, dtype=np.uint8):
    return np.random.default_rng(1).integers(0, np.iinfo(dtype).max, shape, dtype, endpoint=True)


def save(path, pixels, **options):
    Image.fromarray(pixels).save(path, **options)
    return pixels


def load(path, mode="RGB"):
    return np.asarray(Image.open(path).convert(mode))


def load_frames(path, mode="RGB"):
    return np.array([np.asarray(frame.convert(mode)) for frame in ImageSequence.Iterator(Image.open(path))])


def gap(a, b):
    """The largest difference between two arrays of one shape."""
    assert np.shape(a) == np.shape(b)
    return np.abs(np.asarray(a, float) - b).max()
