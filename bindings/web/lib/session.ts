import { type Drop, type PictureName, effectNamed, pictureNames } from "./effect.js";
import { type Media, PixelReader, type Size, isLive, loadPicture } from "./media.js";
import type { Job, Painter } from "./painter.js";
import type { Layout } from "./stage.js";
import { type EffectName, params } from "./tables.js";
import { openPainter } from "./worker-painter.js";

export interface View {
  media: Media;
  natural: Size;
  layout: Layout;
}

export function isSameView(a: View | null, b: View | null): boolean {
  return (
    a?.media === b?.media &&
    JSON.stringify([a?.natural, a?.layout]) === JSON.stringify([b?.natural, b?.layout])
  );
}

/** An element's dealings with one painter: it knows what has been sent, and sends only what has changed. */
export class Session {
  readonly #element: HTMLElement;
  readonly name: EffectName;
  readonly #painter: Promise<Painter>;
  readonly #reader = new PixelReader();
  readonly #addresses = new Map<PictureName, string>();
  #options?: string;
  #view?: View;
  #lastFrame?: Promise<ImageBitmap>;

  constructor(element: HTMLElement) {
    this.#element = element;
    this.name = effectNamed(element.getAttribute("effect") ?? "warp");
    this.#painter = openPainter(this.name);
  }

  /** `drops` are in the picture's natural pixels. */
  paint(view: View, time: number, drops: Drop[]): Promise<ImageBitmap> {
    return (this.#lastFrame = this.#paint(view, time, drops));
  }

  async #paint(view: View, time: number, drops: Drop[]): Promise<ImageBitmap> {
    const { media, natural, layout } = view;
    const [zoomX, zoomY] = [layout.width / natural.width, layout.height / natural.height];
    const [painter, pictures] = await Promise.all([this.#painter, this.#newPictures()]);
    const changed = view !== this.#view || isLive(media);
    this.#view = view;
    return painter.paint({
      time,
      zoom: Math.sqrt(zoomX * zoomY),
      source: changed ? this.#reader.read(media, layout, layout.smooth) : undefined,
      options: this.#newOptions(),
      pictures,
      drops: drops.map((drop) => ({
        ...drop,
        x: (drop.x + 0.5) * zoomX - 0.5,
        y: (drop.y + 0.5) * zoomY - 0.5,
      })),
    });
  }

  #newOptions(): Job["options"] {
    const options: Record<string, string> = {};
    for (const { attribute, key, type } of params[this.name]) {
      const text = this.#element.getAttribute(attribute)?.trim();
      const bare = type === "boolean" && (text === "" || text === attribute);
      if (text !== undefined) options[key] = bare ? "true" : text;
    }
    const sent = this.#options;
    this.#options = JSON.stringify(options);
    return sent === this.#options ? undefined : options;
  }

  #newPictures(): Promise<Job["pictures"]> {
    const addressOf = (which: PictureName): string => this.#element.getAttribute(which) ?? "";
    const names: readonly PictureName[] = pictureNames[this.name];
    const changed = names.filter((which) => addressOf(which) !== (this.#addresses.get(which) ?? ""));
    return Promise.all(
      changed.map(async (which) => {
        const address = addressOf(which);
        this.#addresses.set(which, address);
        return [which, address ? await loadPicture(which, address) : null];
      }),
    );
  }

  /** Lets a frame that is on its way finish first. */
  async close(): Promise<void> {
    const [painter] = await Promise.allSettled([this.#painter, this.#lastFrame]);
    if (painter.status === "fulfilled") painter.value.close();
  }
}
