import { loadCore } from "./core.js";
import { type Job, LocalPainter, type Painter } from "./painter.js";
import type { EffectName } from "./tables.js";
import type { Answer, Opening } from "./worker.js";

class WorkerPainter implements Painter {
  readonly #port: MessagePort;

  constructor(worker: Worker, opening: Opening) {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(opening, [port2]);
    this.#port = port1;
  }

  async paint(job: Job): Promise<ImageBitmap> {
    this.#port.postMessage(job, job.source ? [job.source.data.buffer] : []);
    const { data } = await new Promise<MessageEvent<Answer>>((resolve) => (this.#port.onmessage = resolve));
    if (data instanceof Error) throw data;
    return data;
  }

  close(): void {
    this.#port.postMessage(null);
  }
}

function startWorker(): Promise<Worker> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = () => {
      resolve(worker);
    };
    worker.onerror = reject;
  });
}

let shared: Promise<Worker | null> | undefined;

/** Paints off the page's thread. Browsers refuse a worker from another origin, such as a CDN's. */
export async function openPainter(name: EffectName): Promise<Painter> {
  shared ??= startWorker().catch(() => null);
  const [worker, { module }] = await Promise.all([shared, loadCore()]);
  return worker ? new WorkerPainter(worker, { module, name }) : new LocalPainter(name);
}
