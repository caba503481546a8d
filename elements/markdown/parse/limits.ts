// The limits of one text. The manual lists them.

/** In UTF-16 code units. */
export const MAX_LENGTH = 2 ** 21;
/** The most that may stay undivided, such as one table row or one embedded image. */
export const MAX_WINDOW = 2 ** 18;
export const MAX_DEPTH = 64;
export const MAX_COLUMNS = 100;
/** The most elements that one text may need, as `weightOf` estimates them. */
export const MAX_WEIGHT = 30_000;

/** Thrown for text past a limit, which is then shown as written. */
export class TooComplex extends Error {}
