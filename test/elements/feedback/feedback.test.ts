import { expect, fixture, html } from '@open-wc/testing';
import '../../../elements/feedback/define.js';
import { audit } from '../i18n/audit.js';
import { all, key, press, record } from '../support/dom.js';

describe('<ghost-feedback>', () => {
  it('reports a rating or its withdrawal, and shows only what the host has set', async () => {
    const feedback: any = await fixture(html`<ghost-feedback message-id="a"></ghost-feedback>`);
    const ratings = record(feedback, 'ghost-feedback');
    const pressed = () => all(feedback, '[aria-pressed="true"]').map(({ ariaLabel }) => ariaLabel);
    await press(feedback, 'Good reply');
    expect(pressed()).to.be.empty;
    await Object.assign(feedback, { value: 'up' }).updateComplete;
    expect(pressed()).to.deep.equal(['Good reply']);
    await audit(feedback);
    for (const name of ['Space', 'Tab', 'Enter']) await key(name);
    expect(ratings).to.deep.equal(['up', null, 'down'].map((value) => ({ value, messageId: 'a' })));
  });
});
