"""An X server of the tests' own, and a window on it that gets real input events."""

import os
import subprocess
import time
from contextlib import contextmanager

import numpy as np
from PIL import ImageGrab

PATIENCE = 60  # Seconds; only a failure waits so long.


def until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


@contextmanager
def x_server():
    """Gives the environment for its clients."""
    words = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "800x600x24"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield {
                **without_display(),
                "DISPLAY": ":" + server.stdout.readline().strip(),
                # Mesa's software OpenGL takes longer to start than a test takes to run.
                "SDL_RENDER_DRIVER": "software",
                "SDL_FRAMEBUFFER_ACCELERATION": "0",
            }
        finally:
            server.terminate()


def without_display():
    """Nor the user's input method or message bus."""
    desktop = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XMODIFIERS")
    kept = {name: value for name, value in os.environ.items() if name not in desktop}
    return {**kept, "DBUS_SESSION_BUS_ADDRESS": "disabled:", "DBUS_SYSTEM_BUS_ADDRESS": "disabled:"}


class Window:
    """A running `undersea view`. Leaving the `with` block presses Escape, and expects status 0."""

    def __init__(self, undersea, environment, *args):
        self.environment, self.folder = environment, undersea.folder
        self.process = undersea.start("view", *args, env=environment, stderr=subprocess.PIPE, text=True)

    def __enter__(self):
        try:
            self.id = until(self.find, "the window")
            self.x("windowmove", self.id, 0, 0, "windowfocus", "--sync", self.id)
        except BaseException:
            self.process.kill()
            raise
        return self

    def __exit__(self, failure, *_):
        try:
            if not failure:
                self.keys("Escape")
                self.stderr = self.process.communicate(timeout=PATIENCE)[1]
                assert self.process.returncode == 0, self.stderr
        finally:
            self.process.kill()

    def find(self):
        """The window gets this title with its first frame."""
        assert self.process.poll() is None, self.process.stderr.read()
        return self.x("search", "--onlyvisible", "--name", " - undersea$", check=False)

    def x(self, *words, check=True):
        words = ["xdotool", *map(str, words)]
        return subprocess.run(
            words, env=self.environment, check=check, capture_output=True, text=True
        ).stdout.strip()

    def keys(self, *names):
        self.x("key", *names)

    def drag(self, *points, button=1):
        moves = [word for point in points[1:] for word in ("mousemove", *point)]
        self.x("mousemove", *points[0], "mousedown", button, *moves, "mouseup", button)

    def title(self):
        return self.x("getwindowname", self.id)

    def pixels(self, width, height):
        return np.asarray(ImageGrab.grab((0, 0, width, height), xdisplay=self.environment["DISPLAY"]))

    def comes_to_show(self, picture, top=0):
        """Waits until the window holds exactly these pixels, from row `top` down."""
        height, width = picture.shape[:2]
        until(lambda: np.array_equal(self.pixels(width, height)[top:], picture[top:]), "the picture")

    def save(self, key, suffix):
        """Presses the key, and gives the file that it makes."""
        before = set(self.folder.iterdir())
        self.keys(key)

        def made():
            return [
                new for new in set(self.folder.glob("undersea-*" + suffix)) - before if new.stat().st_size
            ]

        return until(made, "a new file")[0]

    def screenshot(self):
        return self.save("p", ".png")
