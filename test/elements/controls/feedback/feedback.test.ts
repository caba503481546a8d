import { expect, fixture, html } from '@open-wc/testing';
import { audit } from '../../shared/i18n/audit.js';
import { mountChat } from '../../support/chat.js';
import { all, key, one, press, record, until } from '../../support/dom.js';
import { message } from '../../support/host.js';
import { addFeedback } from './example.js';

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

  it('rates a reply from among its actions, as the manual shows', async () => {
    const { chat } = await mountChat({ messages: [message('q', 'user', 'Hi'), message('a', 'assistant', 'Hello')] });
    const ratings = new Map();
    addFeedback(chat, ratings);
    await press(chat, 'Bad reply');
    await until(() => one(chat, '[aria-pressed="true"]'));
    expect([[...ratings], all(chat, 'ghost-feedback').length]).to.deep.equal([[['a', 'down']], 1]);
  });
});
