import type { Locator, Page } from 'playwright';
import { expect } from 'vitest';
import { messageWith } from '../../support/message-with.js';

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const textBox = (page: Page | Locator) => page.getByRole('textbox', { name: 'Message' });
export const shows = (page: Page | Locator, text: string) => messageWith(page, text).waitFor();

export async function send(page: Page | Locator, text: string): Promise<void> {
  await textBox(page).fill(text);
  await textBox(page).press('Enter');
}

/** A card that has just appeared ignores the keyboard, and a trial click waits until its button is enabled. */
async function decide(page: Page, choice: string): Promise<void> {
  await button(page, choice).click({ trial: true });
  await button(page, choice).press('Enter');
}

export async function approve(page: Page): Promise<void> {
  await decide(page, 'Approve');
  await shows(page, 'Your room is booked.');
}

/** Lets what is pending reach the screen. */
export const nextFrames = (page: Page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** Notes the elements that match, without keeping them alive. */
export const watchForLeaks = (page: Page, selector: string) =>
  page.locator(selector).evaluateAll((elements) => {
    (window.watched ??= []).push(...elements.map((element) => new WeakRef(element)));
  });

/** How many of the noted elements survive a collection. */
export async function survivors(page: Page): Promise<number> {
  await page.requestGC();
  return page.evaluate(() => window.watched.filter((reference) => reference.deref()).length);
}

/** What each example does, from an empty thread to a removed chat. */
export async function tour(page: Page, hold: (word: string) => () => void): Promise<void> {
  const card = page.locator('ghost-chat > * .weather');
  const pinned = () => button(page, 'Pin').getAttribute('aria-pressed');
  const [showCard, finishText] = [hold('forecast.'), hold('nights')];

  await send(page, 'Plan my weekend');
  await shows(page, 'Let me check the');
  expect(await card.count()).toBe(0);
  showCard();

  await shows(page, 'so I suggest two');
  expect(await card.textContent()).toMatch(/20°C\s*Sunny in Lisbon/);
  expect(await card.evaluate((element) => getComputedStyle(element).borderRadius)).toBe('16px');
  await button(page, 'Pin').click();
  await textBox(page).fill('A draft');

  // The parent renders again in mid-stream, and the card follows its context.
  await button(page, '°C').click();
  await card.getByText('68°F').waitFor();
  finishText();
  await shows(page, 'by the water.');
  await button(page, 'Approve').waitFor();
  expect(await pinned()).toBe('true');
  expect(await textBox(page).inputValue()).toBe('A draft');

  await button(page, 'Oslo').click();
  await page.getByText('Where to?').waitFor();
  expect(await page.locator('ghost-message, .weather').count()).toBe(0);
  expect(await textBox(page).inputValue()).toBe('');
  await send(page, 'And here?');
  await card.getByText('Sunny in Oslo').waitFor();
  await decide(page, 'Deny');
  await shows(page, 'Nothing was booked.');

  await button(page, 'Lisbon').click();
  await card.getByText('Sunny in Lisbon').waitFor();
  expect(await textBox(page).inputValue()).toBe('A draft');
  await button(page, 'Pin').click();
  await approve(page);
  expect(await pinned()).toBe('true');

  await button(page, 'Hide chat').click();
  await button(page, 'Show chat').click();
  await card.getByText('Sunny in Lisbon').waitFor();
  await shows(page, 'Your room is booked.');
  await watchForLeaks(page, 'ghost-chat, .weather');
  await button(page, 'Hide chat').click();
  // React and Vue keep the last tree that they rendered until the next one replaces it.
  await button(page, '°F').click();
  await expect.poll(() => survivors(page)).toBe(0);
}
