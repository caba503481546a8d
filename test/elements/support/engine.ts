export const isChromium = /Chrome/.test(navigator.userAgent);

/** For a long test of generated input whose result does not depend on the engine, so that it runs in only one. */
export const itInOneEngine = isChromium ? it : it.skip;
