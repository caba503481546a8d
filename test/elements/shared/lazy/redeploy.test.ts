import { expect, fixture, html } from '@open-wc/testing';
import { lazyParts } from '../../../../elements/parts/lazy-parts.js';
import '../../../../src/index.js';
import { one, press, refuse, until } from '../../support/dom.js';
import { createHost, pending } from '../../support/host.js';

describe('a redeploy that removes the chunks while a chat is open', () => {
  afterEach(() => refuse());

  it('leaves an approval and a question able to show', async () => {
    const host = createHost();
    const chat = await fixture(html`<ghost-chat style="height: 560px" .store=${host.store}></ghost-chat>`);
    await until(() => lazyParts.value);
    await refuse('^/elements/');
    host.stream([
      { type: 'input-request', requestId: 'r', revision: 0, prompt: 'Where?', state: 'pending' },
      pending('book'),
    ]);
    await press(chat, 'Approve');
    expect([host.calls.map(({ name }) => name), !!one(chat, 'form')]).to.deep.equal([['approval'], true]);
  });
});
