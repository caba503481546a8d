import { expect, fixture, html } from '@open-wc/testing';
import { lazySentences } from '../../../../elements/shared/failures/failure.js';
import '../../../../elements/chat/chat/define.js';
import { key, one, refuse, textIn, type, until } from '../../support/dom.js';
import { createHost } from '../../support/host.js';

describe('a page that can fetch no more code', () => {
  afterEach(() => refuse());

  it('says that the reader is offline, although the other sentences never arrived', async function () {
    await refuse('/failures/sentences');
    const host = createHost();
    host.handle = () => Promise.reject(Object.assign(new Error('For the developer'), { code: 'offline' }));
    const chat: any = await fixture(html`<ghost-chat style="height: 440px" .store=${host.store}></ghost-chat>`);
    await until(() => one(chat, 'textarea'));
    chat.focus();
    await type('Hi');
    await key('Enter');
    const alert = await until(() => one(chat, '[role="alert"]'));
    // WebKit can have the chunk from an earlier test page, and then asks the server for nothing.
    if (lazySentences.value) this.skip();
    expect(textIn(alert)).to.equal('You are offline. Your message was not sent.');
  });
});
