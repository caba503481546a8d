import { expect, fixture, html } from '@open-wc/testing';
import { history, mountChat, viewOf } from '../../support/chat.js';
import {
  all,
  buttonIn,
  buttons,
  centreOf,
  click,
  focused,
  frames,
  isOff,
  key,
  one,
  press,
  record,
  textIn,
  type,
  until,
} from '../../support/dom.js';
import { message, off, on } from '../../support/host.js';
import { sendMouse } from '@web/test-runner-commands';

const unsupported = { support: 'unsupported' };

describe('<ghost-message>', () => {
  it("shows a user's text as typed, and a reply as Markdown", async () => {
    const { chat } = await mountChat({
      messages: [message('u', 'user', '**a** <b>b</b>\n  c'), message('a', 'assistant', '**a**')],
    });
    expect(one(chat, '[part="bubble"]').innerText).to.equal('**a** <b>b</b>\n  c');
    expect(all(chat, 'strong, b').map((element) => element.textContent)).to.deep.equal(['a']);
  });

  it('offers only the commands that are supported, and keeps unavailable ones with their reason', async () => {
    const { host, chat } = await mountChat({
      messages: history(1, 2),
      capabilities: { edit: unsupported, retry: undefined },
    });
    expect([buttonIn(chat, 'Edit'), buttonIn(chat, 'Retry')]).to.deep.equal([undefined, undefined]);
    host.set({ capabilities: { retry: { ...off('Out of credit.'), target: 'latest' } } });
    await frames();
    const retry = buttonIn(chat, 'Retry');
    expect([isOff(retry), retry.title]).to.deep.equal([true, 'Out of credit.']);
    await click(retry);
    expect(host.calls).to.deep.equal([]);
  });

  it('offers retry on the last reply, or on each where the owner can target one', async () => {
    const messages = ['user', 'assistant', 'user', 'assistant'].map((actor, index) =>
      message(`m${index}`, actor, 'Hi'),
    );
    const { host, chat } = await mountChat({ messages });
    expect(buttons(chat, 'Retry')).to.have.length(1);
    host.set({ capabilities: { retry: { ...on, target: 'message' }, versions: on } });
    await frames();
    await press(viewOf(chat, 'm1'), 'Retry');
    expect(host.calls).to.deep.equal([{ name: 'retry', threadId: 'garden', messageId: 'm1' }]);
  });

  it('edits a message from the keyboard', async () => {
    const { host, chat } = await mountChat({ messages: [message('u', 'user', 'Plums')] });
    await press(chat, 'Edit');
    await type(' no');
    await key('Escape');
    await until(() => focused().ariaLabel === 'Edit');
    await key('Enter');
    await until(() => focused().ariaLabel === 'Edit message');
    await type(' and pears');
    await key('Enter');
    expect(host.calls).to.deep.equal([{ name: 'edit', threadId: 'garden', messageId: 'u', text: 'Plums and pears' }]);
  });

  it('gives back the text of an edit that fails', async () => {
    const { host, chat } = await mountChat({ messages: [message('u', 'user', 'Plums')] });
    host.handle = () => Promise.reject(new Error('No connection.'));
    await press(chat, 'Edit');
    await type('!');
    await press(chat, 'Save');
    await until(() => textIn(chat).includes('No connection.'));
    expect(one(viewOf(chat, 'u'), 'textarea').value).to.equal('Plums!');
  });

  it('shifts nothing on hover', async () => {
    const { chat } = await mountChat({ messages: [message('m1', 'user', 'Hi'), message('m2', 'assistant', 'Hello')] });
    const before = viewOf(chat, 'm2').getBoundingClientRect().top;
    await sendMouse({ type: 'move', position: centreOf(viewOf(chat, 'm1')) });
    await until(() => getComputedStyle(one(viewOf(chat, 'm1'), '[part="actions"]')).opacity === '1');
    expect(viewOf(chat, 'm2').getBoundingClientRect().top).to.equal(before);
  });

  it('shows author, time and delivery', async () => {
    const more = { author: { name: 'Support' }, createdAt: new Date(2020, 2, 4, 15, 30), delivery: 'read' };
    const view = await fixture(
      html`<ghost-message lang="en-GB" .message=${message('u', 'user', 'Hi', more)}></ghost-message>`,
    );
    await frames();
    expect(textIn(view)).to.equal('Support Hi 4 Mar 2020, 15:30 Read');
  });

  it('emits its commands without a store', async () => {
    const capabilities = { retry: { ...on, target: 'message' } };
    const view = await fixture(
      html`<ghost-message .message=${message('a', 'assistant', 'Hi')} .capabilities=${capabilities}></ghost-message>`,
    );
    const retries = record(view, 'ghost-retry');
    await press(view, 'Retry');
    expect(retries.map(({ messageId }) => messageId)).to.deep.equal(['a']);
  });

  it("draws a user's slotted parts as typed, in one bubble", async () => {
    const parts = [{ type: 'text', text: '**a**\n  b' }];
    const view = await fixture(
      html`<ghost-message actor="user"><div><ghost-message-parts .parts=${parts}></ghost-message-parts></div></ghost-message>`,
    );
    await frames();
    expect([all(view, '[part="bubble"]').length, one(view, '[dir="auto"]').innerText]).to.deep.equal([1, '**a**\n  b']);
  });

  it('wraps slotted content', async () => {
    const view = await fixture(html`<ghost-message actor="user"><i>Mine</i></ghost-message>`);
    expect([one(view, 'article').ariaLabel, textIn(one(view, '[part="bubble"]'))]).to.deep.equal(['You', 'Mine']);
  });
});

describe('copying a message without the clipboard API', () => {
  beforeEach(() => Object.defineProperty(navigator, 'clipboard', { value: undefined, configurable: true }));
  afterEach(() => {
    delete (navigator as any).clipboard;
    delete document.execCommand;
  });
  const parts = [
    { type: 'text', text: '**One** ' },
    { type: 'citation', sourceId: 's' },
    { type: 'text', text: 'two' },
  ];

  it('puts its Markdown on the real clipboard', async () => {
    const { chat } = await mountChat({ messages: [message('a', 'assistant', parts)] });
    await press(chat, 'Copy');
    await until(() => textIn(chat).includes('Copied'));
    chat.focus();
    await key('Control+v');
    await until(() => one(chat, 'textarea').value === '**One** two');
  });

  it('says so when that fails too', async () => {
    const { chat } = await mountChat({ messages: [message('a', 'assistant', parts)] });
    document.execCommand = () => false;
    await press(chat, 'Copy');
    await until(() => textIn(chat).includes('Could not copy'));
    expect(textIn(chat)).not.to.include('Copied');
  });
});
