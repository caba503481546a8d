import { expect, fixture, html } from '@open-wc/testing';
import '../../../../src/index.js';
import { buttonIn, frames, one, textIn, until, wasFetched } from '../../support/dom.js';
import { createHost, pending } from '../../support/host.js';

describe('the templates of parts', () => {
  it('load only when a part needs one, and leave the text beside it as it is', async () => {
    performance.clearResourceTimings();
    const unsupported = { support: 'unsupported' };
    const { store } = createHost({ capabilities: { toolApproval: unsupported, clarification: unsupported } });
    await fixture(html`<ghost-chat .store=${store}></ghost-chat>`);
    const text = { type: 'text', text: 'May I?' };
    const view: any = await fixture(html`<ghost-message-parts .parts=${[text]}></ghost-message-parts>`);
    await frames(20);
    const paragraph = one(view, 'p');
    expect([paragraph.textContent, wasFetched(/parts\/templates/)]).to.deep.equal(['May I?', false]);

    view.parts = [text, pending('book')];
    await until(() => buttonIn(view, 'Approve'));
    expect(wasFetched(/parts\/templates/)).to.equal(true);
    expect(one(view, 'p') === paragraph).to.equal(true);
    expect(textIn(view)).to.match(/^May I\? Allow book to run\?/);
  });
});

describe('a lazy element', () => {
  it('is whole when updateComplete resolves, the first time and after that', async () => {
    for (const title of ['Garden', 'Taxes']) {
      const list: any = await fixture(html`<ghost-thread-list .threads=${[{ id: 'a', title }]}></ghost-thread-list>`);
      expect(textIn(list)).to.include(title);
    }
  });
});
