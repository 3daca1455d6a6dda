/** A trail's drops lie this share of the shorter side apart, and are weaker than a press. */
const TRAIL_STEP = 0.07;
const TRAIL_STRENGTH = 0.6;

/** Turns presses and drags over `canvas` into drops, placed as shares of its width and height. */
export function watchPointers(
  host: HTMLElement,
  canvas: HTMLCanvasElement,
  takesDrops: () => boolean,
  drop: (x: number, y: number, strength: number) => void,
): void {
  const lastDrops = new Map<number, PointerEvent>();

  function follow(event: PointerEvent): void {
    const pressed = event.type === "pointerdown";
    if (!takesDrops() || !(event.buttons & 1 || host.getAttribute("pointer") === "hover")) return;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const [x, y] = [(event.clientX - left) / width, (event.clientY - top) / height];
    const last = lastDrops.get(event.pointerId);
    const moved = last ? Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) : Infinity;
    if (!(x >= 0 && x <= 1 && y >= 0 && y <= 1) || (!pressed && moved < TRAIL_STEP * Math.min(width, height)))
      return;
    lastDrops.set(event.pointerId, event);
    drop(x, y, pressed ? 1 : TRAIL_STRENGTH);
  }

  // The browser would end a trail, to drag a copy of the image.
  host.addEventListener("dragstart", (event) => {
    if (takesDrops()) event.preventDefault();
  });
  host.addEventListener("pointerdown", follow);
  host.addEventListener("pointermove", follow);
  host.addEventListener("pointerleave", (event) => lastDrops.delete(event.pointerId));
}
