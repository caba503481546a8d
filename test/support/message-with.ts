import type { Locator, Page } from 'playwright';

/** Finds text in a message, in this letter case. Playwright ignores case, and would take the prompt "echo hi" for the reply "Echo hi". */
export function messageWith(within: Page | Locator, text: string): Locator {
  const words = text.trim().split(/\s+/);
  const pattern = words.map((word) => word.replace(/[^\p{L}\p{N}]/gu, (sign) => `\\${sign}`)).join('\\s+');
  return within.locator('ghost-message').getByText(new RegExp(pattern)).first();
}
