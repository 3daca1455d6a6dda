"""Submerge with a depth map."""

import struct
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

WIDTH, HEIGHT = 160, 120
FOCAL = WIDTH / 2 / np.tan(np.radians(30))
V, U = (np.mgrid[:HEIGHT, :WIDTH] + 0.5 - np.array([HEIGHT, WIDTH])[:, None, None] / 2) / FOCAL
SECANT = np.sqrt(1 + U * U + V * V)
SLOPE = 1 / (0.33 + 0.45 * V + 0.05 * U)  # A plane that leans away, with no symmetry.
STEP = np.where(U < 0, SLOPE, SLOPE + 1)
CALM = ("--set", "surface.waves=[]")
GREY = np.full((HEIGHT, WIDTH, 3), 150, np.uint8)


@pytest.fixture
def submerge(undersea):
    """Gives the 8-bit picture, or one layer. The depth is an array or a file's name."""

    def call(depth, *words, photo=GREY, layer=None):
        Image.fromarray(photo).save("in.png")
        if not isinstance(depth, str):
            np.save("map.npy", depth.astype(np.float32))
            depth = "map.npy"
        output = ("--layers", layer, "-o", "{layer}.npy") if layer else ("-o", "out.png")
        undersea("submerge", "in.png", "--depth", depth, *words, *output)
        return np.load(f"{layer}.npy") if layer else np.asarray(Image.open("out.png")).astype(int)

    return call


def write_exr(name, channels):
    """Uncompressed scan lines of floats."""

    def attribute(key, kind, value):
        return f"{key}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value

    names = sorted(channels)
    window = struct.pack("<4i", 0, 0, WIDTH - 1, HEIGHT - 1)
    listing = b"".join(n.encode() + b"\0" + struct.pack("<4i", 2, 0, 1, 1) for n in names) + b"\0"
    head = b"v/1\1\2\0\0\0" + attribute("channels", "chlist", listing)
    head += attribute("compression", "compression", b"\0") + attribute("lineOrder", "lineOrder", b"\0")
    head += attribute("dataWindow", "box2i", window) + attribute("displayWindow", "box2i", window)
    head += attribute("pixelAspectRatio", "float", struct.pack("<f", 1))
    head += attribute("screenWindowCenter", "v2f", bytes(8))
    head += attribute("screenWindowWidth", "float", struct.pack("<f", 1)) + b"\0"
    rows = [b"".join(channels[n][y].astype("<f4").tobytes() for n in names) for y in range(HEIGHT)]
    offsets = len(head) + 8 * HEIGHT + (8 + len(rows[0])) * np.arange(HEIGHT)
    body = b"".join(struct.pack("<2i", y, len(row)) + row for y, row in enumerate(rows))
    Path(name).write_bytes(head + offsets.astype("<u8").tobytes() + body)


def test_z_and_range_give_the_same_picture(submerge):
    wall = np.full_like(U, 3)
    assert np.abs(submerge(wall) - submerge(wall * SECANT, "--depth-kind", "range")).max() <= 1


def test_every_float_format_gives_the_same_picture(submerge):
    depth, other = STEP.astype(np.float32), np.full_like(U, 0.5)
    expected = submerge(depth)
    for name, scale, kind in ("little.pfm", b"-1.0", "<f4"), ("big.pfm", b"1", ">f4"):
        Path(name).write_bytes(
            b"Pf\n%d %d\n%s\n" % (WIDTH, HEIGHT, scale) + depth[::-1].astype(kind).tobytes()
        )
    write_exr("z.exr", {"Z": depth})
    write_exr("y.exr", {"Y": depth})
    write_exr("grey.exr", {"R": depth, "G": depth, "B": depth, "A": other})
    write_exr("beside.exr", {"R": other, "G": other, "B": other, "Z": depth})
    write_exr("passes.exr", {"L.Depth.Z": depth, **{f"L.Axis.{axis}": other for axis in "XYZ"}})
    cv2.imwrite("cv.tiff", depth)
    np.save("double.npy", depth.astype(">f8"))
    np.save("columns.npy", np.asfortranarray(depth))
    np.save("batch.npy", depth[None, None])
    np.save("channel.npy", depth[..., None])
    for name in {path.name for path in Path().iterdir()} - {"in.png", "out.png"}:
        assert np.array_equal(submerge(name), expected), name
    np.save("half.npy", depth.astype(np.float16))
    assert np.abs(submerge("half.npy") - expected).mean() < 0.5


@pytest.mark.parametrize("units", [1000, 5000, 256])
def test_whole_numbers_in_any_unit_give_the_same_picture(submerge, units):
    cv2.imwrite("depth.png", np.round(STEP * units).astype(np.uint16))
    error = np.abs(submerge("depth.png", "--depth-scale", units) - submerge(STEP))
    assert error.mean() < 0.5 and np.percentile(error, 99) <= 4


@pytest.mark.parametrize("mark", [0, 65535, np.nan])
def test_holes_leave_no_trace(submerge, mark):
    holes = np.random.default_rng(1).random(U.shape) < 0.1
    holes[:, 76:84] = False
    holes[20:50, 20:50] = holes[80:95, 70:90] = holes[:, :3] = True
    depth = np.where(holes, mark, np.round(STEP * 5000))
    if mark == 65535:
        cv2.imwrite("depth.png", depth.astype(np.uint16))
        depth = "depth.png"
    assert np.abs(submerge(depth, "--depth-scale", 5000, *CALM) - submerge(STEP, *CALM)).max() <= 3


def test_a_noisy_plane_has_no_speckle(submerge):
    noisy = SLOPE + np.random.default_rng(2).normal(0, 0.01, U.shape)
    error = submerge(noisy, *CALM) - submerge(SLOPE, *CALM)
    assert error.std() < 0.7 and np.abs(error).max() <= 6


def test_a_step_has_no_halo_or_shadow(submerge):
    near, far = np.full_like(U, 2), np.full_like(U, 3)
    for layer in "direct", "normal":
        apart = np.where((U < 0)[..., None], *(submerge(z, *CALM, layer=layer) for z in (near, far)))
        assert np.allclose(submerge(np.where(U < 0, near, far), *CALM, layer=layer), apart, atol=1e-4)


def test_normals_and_ranges_follow_the_camera(submerge):
    pitch = np.radians(40)
    ground = 2 / (np.sin(pitch) + V * np.cos(pitch))
    assert np.allclose(submerge(ground, "--pitch", -40, layer="normal"), [0, 0, 1], atol=5e-3)
    assert np.allclose(submerge(ground, "--pitch", -40, layer="range"), ground * SECANT, rtol=1e-4)
    water = "water={absorption: [0.3, 0.1, 0.05], scattering: 0.1}"
    expected = np.exp(-(ground * SECANT)[..., None] * [0.4, 0.2, 0.15])
    assert np.allclose(submerge(ground, "--set", water, layer="transmittance"), expected, rtol=1e-3)


def test_a_small_map_takes_the_edges_of_the_photo(submerge):
    disc = U * U + V * V < 0.07
    photo = np.where(disc[..., None], [200, 60, 40], [40, 90, 160]).astype(np.uint8)
    depth = np.where(disc, 1.5, SLOPE + 1)
    found = submerge(depth[2::5, 2::5], photo=photo, layer="depth")
    assert np.abs(found / depth - 1).max() < 0.08


@pytest.mark.parametrize(
    ("depth", "words"),
    [
        (np.maximum(V, 0) * 900, ("--depth-kind", "inverse")),
        (np.clip(0.5 - 1.3 * V, 0, 1), ("--near", 1, "--far", 6)),
        (np.clip(0.5 - 1.3 * V, 0, 1), ()),
    ],
)
def test_relative_depth_leaves_near_things_clearest(submerge, depth, words):
    assert np.isfinite(submerge(depth, *words, layer="radiance")).all()
    clearness = submerge(depth, *words, layer="transmittance")[:, WIDTH // 2, 1]
    assert clearness[-10] > clearness[80] > clearness[10] > 0


def test_an_unclear_unit_names_the_option(undersea):
    Image.fromarray(GREY).save("in.png")
    cv2.imwrite("whole.png", np.round(SLOPE * 1000).astype(np.uint16))
    np.save("unit.npy", SLOPE / SLOPE.max())
    call = ("submerge", "in.png", "-o", "out.png", "--depth")
    assert "--depth-scale" in undersea.fails(*call, "whole.png", status=2)
    assert "--near" in undersea(*call, "unit.npy").stderr


@pytest.mark.parametrize("open_water", [np.inf, 1e10, 0])
def test_haze_and_shafts_carry_on_across_a_silhouette(submerge, open_water):
    subject = U * U + V * V < 0.04
    words = ("--preset", "ocean", "--set", "water.type=3C", "--camera-depth", 4, "--pitch", -25)
    for layer in "shafts", "radiance":
        empty = submerge(np.full_like(U, np.inf), *words, layer=layer)
        behind = submerge(np.where(subject, 25, open_water), *words, layer=layer)
        assert empty[..., 1].min() > 0 and np.allclose(behind, empty, rtol=0.02, atol=1e-4)
    assert np.array_equal(submerge(np.where(subject, 2, open_water), *words, layer="id") > 0, subject)


@pytest.mark.parametrize("pitch", [-90, 0, 90])
def test_points_above_the_water_or_under_the_floor_stay_in_bounds(submerge, pitch):
    light = submerge(np.geomspace(0.01, 5000, WIDTH) + 0 * V, "--pitch", pitch, layer="radiance")
    assert np.isfinite(light).all() and light.min() >= 0 and np.median(light) < 1


def test_nothing_moves_out_of_place_unless_asked(submerge):
    photo = GREY.copy()
    photo[:, 80] = 0
    assert (submerge(SLOPE, photo=photo)[:, 70:90].sum(2).argmin(1) == 10).all()
    assert (submerge(SLOPE, "--set", "look.warp=2", photo=photo)[:, 70:90].sum(2).argmin(1) != 10).any()


def test_a_lamp_lights_the_photo(submerge):
    night = ("--set", "sun.elevation=-20", "--set", "sky.radiance=0", "--set", "lamps=[{angle: 40}]")
    light = submerge(np.full_like(U, 2), *night)
    assert light[50:60, 90:110].mean() > 100 > 2 * light[-10:, :10].mean()


@pytest.mark.parametrize("orientation", range(1, 9))
def test_the_map_is_turned_with_the_photo(undersea, submerge, orientation):
    photo = np.random.default_rng(3).integers(0, 256, GREY.shape, np.uint8)
    expected = submerge(STEP, photo=photo)

    def stored(array):
        array = array[:, ::-1] if orientation in (2, 3, 6, 7) else array
        array = array[::-1] if orientation in (3, 4, 7, 8) else array
        return np.ascontiguousarray(array.swapaxes(0, 1) if orientation > 4 else array)

    exif = Image.Exif()
    exif[0x112] = orientation
    Image.fromarray(stored(photo)).save("turned.png", exif=exif)
    np.save("turned.npy", stored(STEP.astype(np.float32)))
    for depth in ["turned.npy", "map.npy"] if orientation > 4 else ["turned.npy"]:
        undersea("submerge", "turned.png", "--depth", depth, "-o", "upright.png")
        result = Image.open("upright.png")
        assert np.array_equal(result, expected) and result.getexif().get(0x112, 1) == 1


def test_a_sequence_of_maps_goes_with_a_clip(undersea):
    for i in range(3):
        Image.fromarray(GREY).save(f"in-{i}.png")
        np.save(f"z-{i + 1}.npy", np.full_like(U, 2 + i))
    call = ("submerge", "in-%d.png", "--depth", "z-%d.npy", "--layers", "depth", "-o", "{layer}-%d.npy")
    undersea(*call, "--frames", "1:3")
    assert np.allclose([np.load(f"depth-{i}.npy").mean() for i in (1, 2)], [3, 4])
    Path("z-3.npy").unlink()
    assert "2 depth maps" in undersea.run(*call).stderr


def npy(header, data=bytes(64)):
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header.encode() + data


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Pf\n4 4\n-1\n" + bytes(63), "cut short"),
        (b"Pf\n4 -4\n-1\n", "header"),
        (b"Pf\n2000000000 2000000000\n-1\n", "2000000000"),
        (npy("{'descr': '<f4', 'shape': (9, 9)}"), "cut short"),
        (npy("{'descr': '|O', 'shape': (2, 2)}"), "type"),
        (npy("{'descr': '<f4', 'shape': (4,)}"), "shape"),
        (npy("{'descr': '<f4', 'shape': (2, 2"), "shape"),
        (npy("{'descr': '<f4', 'shape': (0, 2)}"), "2x0"),
        (npy("{'descr': '<f4', 'shape': (8, 2)}"), "on its side"),
        (npy("{'descr': '|u1', 'shape': (2, 3, 3)}", b"\xff\0\0" * 6), "colour"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_map_is_refused_by_its_cause(undersea, content, cause):
    Image.fromarray(GREY).save("in.png")
    Path("bad").write_bytes(content)
    message = undersea.fails("submerge", "in.png", "--depth", "bad", "-o", "out.png")
    assert "bad: " in message and cause in message


SCENE = """
image: {width: 320, height: 180}
camera: {position: [0, -5, -2.5], look_at: [0, 0, -3.6]}
floor: {depth: 5, albedo: [0.55, 0.5, 0.4]}
objects:
  - {shape: sphere, position: [-0.9, 0, -4.2], radius: 0.8, albedo: [0.7, 0.25, 0.2]}
  - {shape: box, position: [1.3, 0.5, -4.5], size: 1, rotation: [0, 0, 30], albedo: [0.3, 0.5, 0.7]}
"""


EMPTY = ("--set", "objects=[]")


@pytest.mark.parametrize(
    ("words", "limit"), [((), 0.05), (EMPTY, 0.01), ((*EMPTY, "--set", "camera.look_at=[0,0,-1.5]"), 0.02)]
)
def test_clear_and_depth_come_back_as_the_render(undersea, words, limit):
    Path("scene.yaml").write_text(SCENE)
    undersea("render", "scene.yaml", *words, "--layers", "clear,depth,radiance", "-o", "{layer}.npy")
    again = ("--scene", "scene.yaml", "--layers", "radiance", "-o", "again-{layer}.npy")
    undersea("submerge", "clear.npy", "--depth", "depth.npy", *words, *again)
    direct = np.load("radiance.npy")
    error = np.abs(np.load("again-radiance.npy") - direct).sum() / direct.sum()
    print(f"mean absolute error: {error:.2%}")
    assert error < limit
