import { expect, fixture, html } from '@open-wc/testing';
import { lazyControls } from '../../../../elements/chat/lazy-controls.js';
import { lazySentences } from '../../../../elements/shared/failures/failure.js';
import '../../../../elements/chat/chat/define.js';
import { one, press, refuse, textIn, until } from '../../support/dom.js';
import { createHost, message } from '../../support/host.js';

describe('a page that has been idle', () => {
  afterEach(() => refuse());

  it('has the editor and the sentences for errors when no more code can be fetched', async () => {
    const host = createHost({ messages: [message('u', 'user', 'Plums')] });
    host.handle = () => Promise.reject(Object.assign(new Error('For the developer'), { code: 'http-403' }));
    expect([!!lazyControls.value, !!lazySentences.value]).to.deep.equal([false, false]);
    const chat = await fixture(html`<ghost-chat style="height: 440px" .store=${host.store}></ghost-chat>`);
    await until(() => lazyControls.value && lazySentences.value);
    await refuse('^/elements/');
    await press(chat, 'Edit');
    await press(chat, 'Save');
    const alert = await until(() => one(chat, '[role="alert"]'));
    expect(textIn(alert)).to.equal('You do not have access. Your edit was not saved.');
  });
});
