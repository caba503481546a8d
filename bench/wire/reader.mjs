// The reader in a race from the wire: sends a message from the composer, and watches the reply arrive.

/** Opens the scene's route. `type` fills the composer, before the clock starts, and `send` plays the reply to its end. */
export function createReader(page, chatRoute, steps) {
  /** For each mark, the ms from the model's writing it to the first frame that has it, if any frame does. */
  const lags = [];
  const { url, ended } = chatRoute.open(steps, (mark) => {
    const writtenAt = Date.now();
    const drawn = page.evaluate((wanted) => race.drawnAt(wanted), mark).catch(() => undefined);
    lags.push(drawn.then((time) => time && time - writtenAt));
  });
  return {
    url,
    type: () => page.locator('textarea:visible').fill('Go on.'),
    async send() {
      const start = performance.now();
      await page.keyboard.press('Enter');
      await ended;
      const seen = (await Promise.all(lags)).filter((lag) => lag !== undefined).sort((a, b) => a - b);
      const { shownAt } = await page.evaluate(() => race.wire());
      return {
        shownAt,
        wall: performance.now() - start,
        lagMs: seen[seen.length >> 1],
        worstLagMs: seen.at(-1),
        seenPercent: (100 * seen.length) / lags.length,
      };
    },
  };
}
