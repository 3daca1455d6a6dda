/** All that needs no page. */
import {
  type Drop,
  Effect,
  type Frame,
  type PictureName,
  type PictureOf,
  type Pixels,
  pictureNames,
} from "./effect.js";
import type { EffectName, OptionsOf } from "./tables.js";

export { type ModuleSource, useModule } from "./core.js";
export { type DepthMap, type Drop, Effect, type Frame, type PictureName, type Pixels } from "./effect.js";
export type { Param } from "./param.js";
export * from "./tables.js";

export type StillOptions<Name extends EffectName> = OptionsOf[Name] & {
  [Which in PictureName<Name>]?: PictureOf<Which>;
} & {
  /** Seconds; 0 by default. */
  time?: number;
};

async function still(
  name: EffectName,
  source: Pixels,
  given: StillOptions<EffectName>,
  drops: Drop[] = [],
): Promise<Frame> {
  const { time = 0, ...rest } = given;
  const pictures: readonly PictureName[] = pictureNames[name];
  const options = Object.entries(rest).filter(([key]) => !pictures.some((which) => which === key));
  const effect = await Effect.create(name, Object.fromEntries(options));
  try {
    effect.setSource(source);
    for (const which of pictures) effect.setPicture(which, given[which] ?? null);
    for (const drop of drops) (effect as Effect<"ripple">).addDrop(drop);
    const frame = effect.render(time);
    return { ...frame, data: frame.data.slice() };
  } finally {
    effect.close();
  }
}

/** One frame of the periodic wobble. */
export function warp(source: Pixels, options: StillOptions<"warp"> = {}): Promise<Frame> {
  return still("warp", source, options);
}

/** One frame of the pond. */
export function ripple(
  source: Pixels,
  { drops, ...options }: StillOptions<"ripple"> & { drops?: Drop[] } = {},
): Promise<Frame> {
  return still("ripple", source, options, drops);
}

/** The picture as it would look under water. */
export function submerge(source: Pixels, options: StillOptions<"submerge"> = {}): Promise<Frame> {
  return still("submerge", source, options);
}
