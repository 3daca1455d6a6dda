/** The worker that paints for all of a page's elements. */
import { useModule } from "./core.js";
import { type Job, LocalPainter } from "./painter.js";
import type { EffectName } from "./tables.js";

/** A painter's own port takes jobs, and `null` to close it. */
export type Opening = { module: WebAssembly.Module; name: EffectName };
export type Answer = ImageBitmap | Error;

onmessage = ({ data, ports: [port] }: MessageEvent<Opening>) => {
  if (!port) return;
  useModule(data.module);
  const painter = new LocalPainter(data.name);
  port.onmessage = async ({ data: job }: MessageEvent<Job | null>) => {
    if (!job) {
      painter.close();
      port.close();
      return;
    }
    try {
      const frame = await painter.paint(job);
      port.postMessage(frame, [frame]);
    } catch (error) {
      port.postMessage(new Error((error as Error).message));
    }
  };
};

postMessage("ready");
