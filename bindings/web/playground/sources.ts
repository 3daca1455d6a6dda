/** The pictures that the playground can show. */
export interface Source {
  media: HTMLImageElement | HTMLVideoElement;
  fileName: string;
}

function photo(src: string, fileName: string): Source {
  return { media: Object.assign(new Image(), { src, alt: fileName, draggable: false }), fileName };
}

/** The built-in reef, rendered with its water taken away. */
export function reef(): Source {
  return photo(new URL("./reef.jpg", import.meta.url).href, "reef.jpg");
}

/** Straight lines show every shift, and each corner has its own colour, so that the edge rule shows too. */
export function checkerboard(): Source {
  const [columns, rows, side] = [25, 14, 50];
  const canvas = Object.assign(document.createElement("canvas"), {
    width: columns * side,
    height: rows * side,
  });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const dark = `rgb(${[(200 * column) / columns, 40, 30 + (170 * row) / rows].join()})`;
      context.fillStyle = (row + column) % 2 ? dark : "#f4f4f0";
      context.fillRect(column * side, row * side, side, side);
    }
  }
  return photo(canvas.toDataURL(), "checkerboard.png");
}

/** It never leaves the browser. */
export function ownFile(file: File): Source {
  const src = URL.createObjectURL(file);
  if (!file.type.startsWith("video/")) return photo(src, file.name);
  const settings = { src, muted: true, loop: true, autoplay: true, playsInline: true };
  return { media: Object.assign(document.createElement("video"), settings), fileName: file.name };
}
