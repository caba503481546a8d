import { expect } from '@open-wc/testing';
import '../../../../src/index.js';
import { picture } from '../../chat/composer/support.js';
import { all, frames, one, until } from '../../support/dom.js';

describe('under a strict content security policy', () => {
  it('every view that loads on first need is drawn and styled, with no violation', async () => {
    const violations = [];
    document.addEventListener('securitypolicyviolation', (event) => violations.push(event.effectiveDirective));
    const add = (tag, properties, parent: Element = document.body) =>
      parent.appendChild(Object.assign(document.createElement(tag), properties));
    // The runner's own scripts and socket need what `default-src` would forbid.
    const content = "style-src 'self'; img-src 'self'; require-trusted-types-for 'script'";
    add('meta', { httpEquiv: 'Content-Security-Policy', content }, document.head);

    const page = add('div', { lang: 'ar' });
    const request = { type: 'input-request', requestId: 'r', revision: 0, prompt: 'Where?', state: 'pending' };
    add('ghost-input-request', { request }, page);
    add('ghost-thread-list', { threads: [{ id: 'a' }, { id: 'b' }] }, page);
    add('ghost-launcher', { open: true }, page);
    add('ghost-composer', { attachments: true }, page).addFiles([await picture()]);
    await until(() =>
      ['form', 'canvas', 'ghost-chat', '[part~="item"]', '[aria-label="إرسال"]'].every((part) => one(page, part)),
    );
    await frames();
    expect(all(page, '[part~="item"]').map(({ offsetTop }) => offsetTop)).to.deep.equal([0, 38]);
    expect(violations).to.be.empty;

    // The policy is in force, so that silence means something.
    page.setAttribute('style', 'color: red');
    await until(() => violations.length);
  });
});
