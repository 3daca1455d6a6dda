"""Python gives the command's bytes for the same settings."""

from pathlib import Path

import numpy as np
import pytest
import undersea
from numpy.testing import assert_array_equal as same

SCENE = {
    "image": {"width": 64, "height": 40},
    "water": {"type": "II"},
    "camera": {"position": {0: [0, -5, -2.5], 2: (1, -4, -2)}, "look_at": np.array([0, 0, -3.5])},
    "objects": [{"shape": "sphere", "radius": np.float32(0.75), "position": [0, 0, -3.5]}],
}
SCENE_YAML = """
image: {width: 64, height: 40}
water: {type: II}
camera: {position: {0: [0, -5, -2.5], 2: [1, -4, -2]}, look_at: [0, 0, -3.5]}
objects: [{shape: sphere, radius: 0.75, position: [0, 0, -3.5]}]
"""


def flags(options):
    return " ".join(
        f"--{name.replace('_', '-')}={str(value).strip('()')!r}" for name, value in options.items()
    )


@pytest.mark.parametrize(
    ("effect", "options"),
    [
        ("warp", {}),
        ("warp", {"time": 0.4, "amplitude": 14, "sampling": "nearest", "edge": "wrap"}),
        ("ripple", {}),
        ("ripple", {"time": 1.3, "rain": 9, "seed": 4, "tilt": 30, "drop_size": 40}),
        ("ripple", {"time": 0.6, "drop": (30, 20, 0.1), "simulate": True, "period": 0}),
        ("submerge", {}),
        ("submerge", {"time": 2, "preset": "lake", "strength": 0.7, "quality": "draft", "seed": 3}),
    ],
)
def test_effects(command, photo, effect, options):
    result = getattr(undersea, effect)(photo, **options)
    same(result, command(f"{effect} in.png {flags(options)}", **{"in": photo}))
    assert not np.array_equal(result, photo)


def test_displace(command, photo):
    shifts, options = photo[::-1, :50].copy(), {"scale": (9, -20), "offset": (5, 2), "channels": "gb"}
    expected = command(f"displace photo.png --map shifts.png {flags(options)}", photo=photo, shifts=shifts)
    same(undersea.displace(photo, map=shifts, **options), expected)


def test_ripple_with_pictures(command, photo):
    mask, overlay = photo[..., 0] > 90, np.dstack([photo[::-1], photo[..., 2]])
    line = "ripple photo.png --tile tile.png --mask mask.png --overlay overlay.png --map-out map.png --time 1"
    expected = command(
        f"{line} --drop 70,20,0.2 --drop 50,40,0.6",
        photo=photo,
        tile=photo[..., 1],
        mask=mask,
        overlay=overlay,
    )
    shifts, drops = np.empty_like(photo), [(70, 20, 0.2), (50, 40, 0.6)]
    pictures = {"tile": photo[..., 1], "mask": mask, "overlay": overlay}
    same(undersea.ripple(photo, time=1, drop=drops, map_out=shifts, **pictures), expected)
    same(shifts, command("warp map.png --strength 0")[..., :3])


def test_a_call_leaves_nothing_for_the_next(command, photo):
    mask = np.ones(photo.shape[:2], bool)
    undersea.ripple(photo, time=1, mask=mask, drop=(40, 30, 0.5))
    mask[:, :48] = False
    same(undersea.ripple(photo, time=1, mask=mask)[:, :48], photo[:, :48])
    same(undersea.ripple(photo, time=1), command("ripple photo.png --time 1", photo=photo))
    undersea.submerge(photo, preset="deep", set={"look.exposure": 2})
    same(undersea.submerge(photo), command("submerge photo.png"))


def test_submerge_with_depth_mask_and_keys(command, photo, depth):
    np.save("depth.npy", depth)
    mask, keys = photo[..., 1], {"water.type": "3C", "camera.position": [0, 0, -6]}
    line = "submerge photo.png --depth depth.npy --mask mask.png --set water.type=3C"
    line += " --set camera.position=[0,0,-6]"
    same(undersea.submerge(photo, depth, mask=mask, set=keys), command(line, photo=photo, mask=mask))


def test_submerge_with_millimetres_and_a_scene(command, photo, depth):
    Path("scene.yaml").write_text(SCENE_YAML)
    millimetres = (depth * 1000).astype(np.uint16)
    line = "submerge photo.png --depth mm.png --depth-scale 1000 --scene scene.yaml"
    expected = command(line, photo=photo, mm=millimetres)
    same(
        undersea.submerge(photo, depth=millimetres.astype(np.int32), depth_scale=1000, scene=SCENE), expected
    )


def test_submerge_grey_floats_and_layers(command, photo, depth):
    same(undersea.submerge(photo[..., 0]), command("submerge grey.png", grey=photo[..., 0]))
    np.save("depth.npy", depth)
    np.save("linear.npy", linear := (photo / 255).astype(np.float32))
    command("submerge linear.npy --depth depth.npy --layers picture,transmittance", "{layer}.npy")
    layers = undersea.submerge(linear, depth, layers=["picture", "transmittance"])
    assert list(layers) == ["picture", "transmittance"]
    for name, layer in layers.items():
        same(layer, np.load(f"{name}.npy"))


def test_render_takes_a_dict_a_file_or_its_own_yaml(command):
    Path("scene.yaml").write_text(SCENE_YAML)
    expected = command("render scene.yaml --time 0.7")
    Path("whole.yaml").write_text(undersea.Renderer(SCENE).yaml())
    for scene in (SCENE, "scene.yaml", Path("scene.yaml"), "whole.yaml"):
        same(undersea.render(scene, time=0.7), expected)


def test_render_a_name_and_a_model(command, model):
    expected = command("render sunbeams --size 64x36 --quality draft --seed 5 --set sun.elevation=40")
    options = {"size": (64, 36), "quality": "draft", "seed": 5, "set": {"sun.elevation": 40}}
    same(undersea.render("sunbeams", **options), expected)
    same(undersea.render(model, size="48x48"), command(f"render {model} --size 48x48"))


def test_render_layers(command):
    Path("scene.yaml").write_text(SCENE_YAML)
    command("render scene.yaml --layers all", "{layer}.npy")
    layers = undersea.render(SCENE, layers="all", dtype=np.float32)
    assert set(layers) == {"picture", *undersea.LAYERS}
    for name, layer in layers.items():
        same(layer, np.load(f"{name}.npy"), name)


def test_none_is_no_floor():
    for scene, keys in (({**SCENE, "floor": None}, None), (SCENE, {"floor": None})):
        assert set(np.unique(undersea.render(scene, set=keys, layers=["id"])["id"])) == {0, 2}


def test_renderer_frames_depend_on_their_own_call_alone():
    renderer = undersea.Renderer(SCENE, set={"sun.elevation": 50})
    assert (renderer.size, renderer.duration) == ((64, 40), 2)
    changes = [
        {},
        {"sun.elevation": 30},
        {"sun.elevation": 70},
        {"water": {"turbidity": 9}},
        {"water": {"type": "3C"}},
        {"water.type": "I", "camera.position.z": -1},
        {"water.type": "III", "camera.position.z": -1},
        {},
    ]
    for index, keys in enumerate(changes):
        expected = undersea.render(SCENE, time=index / 4, set={"sun.elevation": 50, **keys})
        same(renderer.render(index / 4, set=keys), expected, str(keys))
    good = renderer.render(set={"sun.elevation": 30})
    with pytest.raises(ValueError, match="sun.elevation"):
        renderer.render(set={"sun.elevation": 700})
    same(renderer.render(set={"sun.elevation": 30}), good)


def test_renderer_keeps_its_model(model):
    renderer = undersea.Renderer(model, size=(32, 32), set={"water.type": "I"})
    expected = undersea.render(model, size=(32, 32), set={"water.type": "3C"})
    Path(model).unlink()
    same(renderer.render(set={"water.type": "3C"}), expected)


def test_caustics(command):
    same(
        undersea.caustics(size=(48, 32), time=1, tile_size=2),
        command("caustics --size 48x32 --time 1 --tile-size 2"),
    )
    expected = command("caustics --size 24x24 --atlas 3x2 --loop 2 --set water.dispersion=1")
    same(undersea.caustics(size=(24, 24), atlas=(3, 2), loop=2, set={"water.dispersion": 1}), expected)
    command("caustics --size 32x32 --seed 2 --layers all", "{layer}.npy")
    for name, layer in undersea.caustics(size=(32, 32), seed=2, layers="all", dtype=np.float32).items():
        same(layer, np.load(f"{name}.npy"), name)
