import { expect, fixture, html } from '@open-wc/testing';
import { audit } from '../../shared/i18n/audit.js';
import { mountChat } from '../../support/chat.js';
import { all, buttonIn, focused, key, one, press, record, type, until } from '../../support/dom.js';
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

describe('a chat with `feedback`, over a store of its own', () => {
  const messages = [message('q', 'user', 'Hi'), message('a', 'assistant', 'Hello')];
  const pressed = (chat) => all(chat, '[aria-pressed="true"]').map(({ ariaLabel }) => ariaLabel);

  it('reports a rating, its comment and its withdrawal, once each', async () => {
    const { chat, host } = await mountChat({ messages }, { feedback: true });
    const ratings = record(chat, 'ghost-feedback');
    await press(chat, 'Bad reply');
    await until(() => focused().ariaLabel === 'Comment');
    await audit(chat);
    await type('Too short ');
    await key('Enter');
    await until(() => focused().ariaLabel === 'Edit your comment');
    await key('Enter');
    await until(() => focused().value === 'Too short');
    await key('Escape');
    expect([pressed(chat), all(chat, 'ghost-feedback').length]).to.deep.equal([['Bad reply'], 1]);
    await press(chat, 'Bad reply');
    await until(() => !pressed(chat).length);
    const about = { messageId: 'a', threadId: host.store.getSnapshot().identity.threadId };
    expect(ratings).to.deep.equal([
      { ...about, value: 'down' },
      { ...about, value: 'down', comment: 'Too short' },
      { ...about, value: null },
    ]);
  });

  it('shows no rating that the page has vetoed, and asks for no comment on a good reply', async () => {
    const { chat } = await mountChat({ messages }, { feedback: true });
    chat.addEventListener('ghost-feedback', (event) => event.preventDefault(), { once: true });
    await press(chat, 'Bad reply');
    expect(pressed(chat)).to.be.empty;
    await press(chat, 'Good reply');
    await until(() => buttonIn(chat, 'Add a comment'));
    expect([pressed(chat), one(chat, '.comment')]).to.deep.equal([['Good reply'], undefined]);
  });
});
