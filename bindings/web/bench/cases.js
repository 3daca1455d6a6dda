/** Runs in the page. Each figure is the least of several frames, from an ImageData to bytes ready to show. */
import { Effect } from "./lib/index.js";

const WARP = { amplitude: 14, frequency: 0.6, waves: 3, edge: "clamp" };

/** The peer: the warp's formula, worked out for each pixel in turn. */
function plainWarp({ data, width, height }, target, time, sampling) {
  const { amplitude, frequency, waves } = WARP;
  const [from, to] = [data, target].map((bytes) => new Uint32Array(bytes.buffer));
  const nearest = sampling === "nearest";
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const dx = amplitude * Math.sin(2 * Math.PI * ((waves * y) / height + frequency * time));
      const dy = amplitude * Math.cos(2 * Math.PI * ((waves * x) / width + frequency * time));
      const u = Math.min(Math.max(x + (nearest ? Math.floor(dx + 0.5) : dx), 0), width - 1);
      const v = Math.min(Math.max(y + (nearest ? Math.floor(dy + 0.5) : dy), 0), height - 1);
      const left = u | 0,
        top = v | 0,
        at = y * width + x,
        read = top * width + left;
      if (nearest) {
        to[at] = from[read];
        continue;
      }
      const across = u - left,
        down = v - top,
        right = across > 0 ? 4 : 0,
        below = down > 0 ? 4 * width : 0;
      for (let c = 0, i = 4 * read; c < 4; c++, i++) {
        const upper = data[i] + (data[i + right] - data[i]) * across;
        const lower = data[i + below] + (data[i + below + right] - data[i + below]) * across;
        target[4 * at + c] = upper + (lower - upper) * down;
      }
    }
  }
}

/** The page's clock is coarse, so quick frames are timed several at once. */
function leastTime(draw, rounds, frames = 1) {
  let least = Infinity;
  for (let round = 0; round < rounds; round++) {
    const began = performance.now();
    for (let i = 0; i < frames; i++) draw((round * frames + i) / 60);
    least = Math.min(least, (performance.now() - began) / frames);
  }
  return least;
}

async function effectOn(image, name, options) {
  const effect = await Effect.create(name, options);
  effect.setSource(image);
  return effect;
}

export async function measure() {
  const image = new ImageData(1920, 1080);
  image.data.forEach((_, i) => (image.data[i] = i % 4 === 3 ? 255 : Math.imul(i, 0x9e3779b1) >>> 24));
  const target = image.data.slice();
  const times = {};
  for (const sampling of ["bilinear", "nearest"]) {
    const effect = await effectOn(image, "warp", { ...WARP, sampling });
    plainWarp(image, target, 0.4, sampling);
    if (effect.render(0.4).data.some((byte, i) => Math.abs(byte - target[i]) > 2))
      throw new Error(`the peer's ${sampling} warp is another picture`);
    times[`plain ${sampling}`] = leastTime((time) => plainWarp(image, target, time, sampling), 6);
    times[`warp, ${sampling}`] = leastTime((time) => effect.render(time), 10, 10);
  }
  for (const [name, options] of [["ripple"], ["submerge"], ["submerge", { quality: "draft" }]]) {
    const effect = await effectOn(image, name, options);
    times[options ? `${name}, ${options.quality}` : name] = leastTime((time) => effect.render(2 + time), 10);
  }
  return times;
}
