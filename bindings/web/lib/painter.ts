/** The seam between the element and whatever makes its frames. */
import { type Drop, Effect, type PictureName } from "./effect.js";
import type { EffectName } from "./tables.js";

/** A frame's time, and what has changed since the last frame. The painter takes over the pictures. */
export interface Job {
  time: number;
  /** The source's size here, over the size in which options count pixels. */
  zoom: number;
  source?: ImageData;
  options?: Record<string, string>;
  pictures: [PictureName, ImageData | null][];
  /** New ones, in the source's pixels here. */
  drops: Drop[];
}

/** Paints one effect, a job at a time. */
export interface Painter {
  paint(job: Job): Promise<ImageBitmap>;
  close(): void;
}

/** Runs the WebAssembly core on the calling thread. */
export class LocalPainter implements Painter {
  #effect?: Effect;
  #size = "";

  constructor(private readonly name: EffectName) {}

  async paint(job: Job): Promise<ImageBitmap> {
    const effect = (this.#effect ??= await Effect.create(this.name));
    if (job.options) effect.configure(job.options);
    if (job.source) effect.setSource(job.source);
    for (const [which, picture] of job.pictures) effect.setPicture(which, picture);
    if (this.name === "ripple") this.#updateDrops(effect as Effect<"ripple">, job);
    const { data, width, height } = effect.render(job.time, job.zoom);
    return createImageBitmap(new ImageData(data, width, height));
  }

  /** At another size, old drops would lie in the wrong place. */
  #updateDrops(pond: Effect<"ripple">, { source, time, drops }: Job): void {
    const size = source ? [source.width, source.height].join() : this.#size;
    pond.forgetDrops(size === this.#size ? time : Infinity);
    this.#size = size;
    for (const drop of drops) pond.addDrop(drop);
  }

  close(): void {
    this.#effect?.close();
  }
}
