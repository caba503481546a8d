import { expect, fixture, html } from '@open-wc/testing';
import '../../../../src/index.js';
import { buttonIn, frames, one, textIn, until } from '../../support/dom.js';
import { pending } from '../../support/host.js';

const loadedViews = () =>
  performance.getEntriesByType('resource').filter(({ name }) => /\/(message-parts|tool-approval)\/view\./.test(name));

describe('the views of parts', () => {
  it('load only when a part needs one, and leave the text beside it as it is', async () => {
    performance.clearResourceTimings();
    const text = { type: 'text', text: 'May I?' };
    const view: any = await fixture(html`<ghost-message-parts .parts=${[text]}></ghost-message-parts>`);
    await frames();
    const paragraph = one(view, 'p');
    expect([paragraph.textContent, loadedViews()]).to.deep.equal(['May I?', []]);

    view.parts = [text, pending('book')];
    await until(() => buttonIn(view, 'Approve'));
    expect(loadedViews()).to.have.length(2);
    expect(one(view, 'p') === paragraph).to.equal(true);
    expect(textIn(view)).to.match(/^May I\? Allow book to run\?/);
  });
});

describe('a view that has already loaded', () => {
  it('is whole in the first update of the next element', async () => {
    for (const title of ['Garden', 'Taxes']) {
      const list: any = await fixture(html`<ghost-thread-list .threads=${[{ id: 'a', title }]}></ghost-thread-list>`);
      expect(textIn(list)).to.include(title);
    }
  });
});
