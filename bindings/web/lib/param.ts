/** One option of an effect, as the core's parameter tables describe it. */
export interface Param {
  /** As the core and scene files name it: `drop_size`, `look.shaft_contrast`. */
  readonly name: string;
  /** In an options object: `dropSize`, `look.shaftContrast`. */
  readonly key: string;
  /** On the element: `drop-size`, `look.shaft-contrast`. */
  readonly attribute: string;
  readonly type: "number" | "integer" | "boolean" | "choice";
  /** How many numbers it takes. */
  readonly count: number;
  readonly min: number;
  readonly max: number;
  /** One number may stand for all `count`. */
  readonly spreads: boolean;
  readonly mayBeAuto: boolean;
  readonly unit: string;
  readonly help: string;
  readonly choices: readonly string[];
}
