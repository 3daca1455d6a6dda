/** The HTML and the command line that repeat what the playground shows. */
import { type EffectName, type Param } from "../lib/index.js";

export interface Setup {
  effect: EffectName;
  /** Only those that differ from the defaults. */
  values: ReadonlyMap<Param, string>;
  fileName: string;
  isVideo: boolean;
}

function quoteHtml(text: string): string {
  return `"${text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0).toString()};`)}"`;
}

/** For a POSIX shell. */
function quoteWord(word: string): string {
  return /^[\w.,/+-][\w.,/+=-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function htmlFor({ effect, values, fileName, isVideo }: Setup): string {
  const attributes = [...values].map(([param, text]) => ` ${param.attribute}=${quoteHtml(text)}`).join("");
  const source = quoteHtml(encodeURIComponent(fileName));
  return [
    '<script type="module" src="node_modules/undersea/dist/lib/index.js"></script>',
    `<undersea-effect effect="${effect}"${attributes}>`,
    isVideo
      ? `  <video src=${source} autoplay loop muted playsinline></video>`
      : `  <img src=${source} alt="">`,
    "</undersea-effect>",
  ].join("\n");
}

function flagWords({ name, attribute }: Param, text: string): string[] {
  return name.includes(".") ? ["--set", `${name}=${text}`] : [`--${attribute}=${text}`];
}

export function commandFor({ effect, values, fileName }: Setup): string {
  const input = fileName.startsWith("-") ? `./${fileName}` : fileName;
  const flags = [...values].flatMap(([param, text]) => flagWords(param, text));
  // In a name for -o, % numbers frames and braces name layers.
  const output = `${input.replace(/\.[^./]*$/, "").replace(/[%{}]/g, "_")}-${effect}.mp4`;
  return ["undersea", effect, input, ...flags, "-o", output].map(quoteWord).join(" ");
}
