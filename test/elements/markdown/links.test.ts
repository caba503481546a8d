import { expect } from '@open-wc/testing';
import { click, key, record } from '../support/dom.js';
import { all, one, set, show } from './support.js';

describe('a link', () => {
  it('lets the host handle it, by pointer and by keyboard', async () => {
    const element = await show('[**Here**](#here) [There](#there)');
    const followed = record(element, 'ghost-link');
    element.addEventListener('ghost-link', (event) => event.detail.href.endsWith('#here') && event.preventDefault());
    await click(one(element, 'strong'));
    expect(location.hash).to.equal('');
    all(element, 'a')[1].focus();
    await key('Enter');
    expect(location.hash).to.equal('#there');
    expect(followed.map(({ href }) => new URL(href).hash)).to.eql(['#here', '#there']);
  });

  it('is left to the browser when a modifier is held', async () => {
    const element = await show('[Here](#here)');
    const followed = record(element, 'ghost-link');
    let clicks = 0;
    element.addEventListener('click', (event) => (clicks++, event.preventDefault()));
    one(element, 'a').dispatchEvent(
      new MouseEvent('click', { ctrlKey: true, bubbles: true, composed: true, cancelable: true }),
    );
    expect([clicks, followed]).to.eql([1, []]);
  });

  it("opens in the same tab only if it has the page's origin and the host asks for that", async () => {
    const element = await show(
      `[a](/a) <${location.origin}/b> [c](//example.invalid/c) [d](/\\\\example.invalid) [e](mailto:a@b.c)`,
    );
    const leaving = () => all(element, 'a:not([target])').map((link) => link.origin === location.origin);
    expect(leaving()).to.eql([]);
    await set(element, { markdownFeatures: 'same-tab' });
    expect(leaving()).to.eql([true, true, true]);
  });
});
