"""Puts an RGB-D data set under water on the fly, with other water each time that a picture is drawn.

    python3 augment_rgbd.py FOLDER -o sheet.png

FOLDER holds rgb/NAME.png or .jpg, and depth/NAME.png in millimetres. With PyTorch, pass the class as it is:

    loader = torch.utils.data.DataLoader(Underwater(folder), batch_size=16, num_workers=8)

and set `loader.dataset.epoch` before each epoch.
"""

import argparse
import multiprocessing
from pathlib import Path

import numpy as np
import undersea
from numpy.typing import NDArray
from PIL import Image

WATERS = ["I", "IB", "II", "III", "1C", "3C"]


class Underwater:
    """Items are (under water, as it was, depth in metres). Each depends only on seed, epoch and index."""

    def __init__(self, folder: Path, seed: int = 0, epoch: int = 0) -> None:
        self.folder, self.seed, self.epoch = folder, seed, epoch
        self.photos = sorted(path for path in (folder / "rgb").iterdir() if path.suffix in (".png", ".jpg"))

    def __len__(self) -> int:
        return len(self.photos)

    def __getitem__(self, index: int) -> tuple[NDArray[np.uint8], NDArray[np.uint8], NDArray[np.float32]]:
        path = self.photos[index]
        photo = np.array(Image.open(path).convert("RGB"))
        millimetres = np.asarray(Image.open(self.folder / "depth" / f"{path.stem}.png"))
        random = np.random.default_rng([self.seed, self.epoch, index])
        under = undersea.submerge(
            photo,
            millimetres,
            depth_scale=1000,
            camera_depth=random.uniform(2, 10),
            time=random.uniform(0, 8),
            seed=int(random.integers(2**31)),
            set={
                "water.type": random.choice(WATERS),
                "sun.elevation": random.uniform(35, 85),
                "sun.azimuth": random.uniform(0, 360),
            },
            threads=1,  # The workers fill the cores already.
        )
        return under, photo, millimetres.astype(np.float32) / np.float32(1000)


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Shows four epochs of the first few pictures, which have one size."
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    columns = []
    with multiprocessing.Pool(args.workers) as pool:
        for epoch in range(4):
            data = Underwater(args.folder, epoch=epoch)
            items = pool.map(data.__getitem__, range(min(len(data), 4)))
            columns.append(np.vstack([under for under, _, _ in items]))
    Image.fromarray(np.hstack(columns)).save(args.output)


if __name__ == "__main__":
    main()
