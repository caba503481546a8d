import { expect } from '@open-wc/testing';
import { all, frames } from '../../support/dom.js';

/** Checks the element as it is now: with axe, and for overflow at 320 px, in light left to right and dark right to left. */
export async function audit(element) {
  const page = document.documentElement;
  const box = element.parentElement;
  try {
    for (const [scheme, dir] of [
      ['light', 'ltr'],
      ['dark', 'rtl'],
    ]) {
      page.style.cssText = `color-scheme: ${scheme}; background: Canvas`;
      page.dir = dir;
      box.style.width = '320px';
      await frames(2);
      await expect(element).to.be.accessible();
      const { left, right } = box.getBoundingClientRect();
      const outside = all(element, 'button, input, textarea, li, dd').filter((part) => {
        const rect = part.getBoundingClientRect();
        return rect.width && !part.closest('dialog') && (rect.left < left - 1 || rect.right > right + 1);
      });
      if (getComputedStyle(element).position !== 'fixed') expect(outside.map((part) => part.outerHTML)).to.be.empty;
    }
  } finally {
    page.style.cssText = page.dir = box.style.width = '';
  }
}
