// The limits of one text. The manual lists them.

/** In UTF-16 code units. */
export const MAX_LENGTH = 2 ** 21;
/** The most that may stay undivided, such as one table row or one embedded image. */
export const MAX_WINDOW = 2 ** 18;
export const MAX_DEPTH = 64;
export const MAX_COLUMNS = 100;
export const LONGEST_FORMULA = 8192;
/** The most elements that one text may need, as `weightOf` estimates them. */
const MAX_WEIGHT = 30_000;

/** Thrown for text past a limit, which is then shown as written. */
export class TooComplex extends Error {}

/** The most work that the parser may do for one text. */
const MAX_WORK = 1_000_000;

/** Counts the parser's work, in lines read. Each level of nesting reads its lines once more. */
export class WorkMeter {
  constructor(public work = 0) {}

  add(work: number): void {
    this.work += work;
    if (this.work > MAX_WORK) throw new TooComplex();
  }
}

export function checkWeight(weight: number): void {
  if (weight > MAX_WEIGHT) throw new TooComplex();
}
