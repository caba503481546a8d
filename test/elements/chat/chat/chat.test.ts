import { expect, fixture, html } from '@open-wc/testing';
import { history, mountChat, viewOf } from '../../support/chat.js';
import { all, buttonIn, focused, frames, isOff, key, one, press, textIn, type, until } from '../../support/dom.js';
import { createHost, deferred, message, on } from '../../support/host.js';
import { attached, file, pick } from '../composer/support.js';

describe('<ghost-chat>', () => {
  it('greets an empty thread with the composer in the middle, and sends a suggestion', async () => {
    const { host, chat } = await mountChat({}, { suggestions: [{ label: 'Plan', text: 'Plan my week' }] });
    const below = () => chat.getBoundingClientRect().bottom - chat.composer.getBoundingClientRect().bottom;
    expect(textIn(chat)).to.include('How can I help?');
    expect(below()).to.be.above(100);
    host.handle = (_, { text }) => host.set({ messages: [message('u', 'user', text)] });
    await press(chat, 'Plan');
    await until(() => viewOf(chat, 'u'));
    expect(textIn(chat)).to.include('Plan my week').and.not.to.include('How can I help?');
    expect(below()).to.be.below(20);
    expect(focused().ariaLabel).to.equal('Message');
  });

  it('keeps its suggestions below a welcome, until the user writes', async () => {
    const welcome = message('w', 'assistant', 'Welcome!', { external: true });
    const { host, chat } = await mountChat({ messages: [welcome] }, { suggestions: ['First'] });
    chat.suggestions = ['Second'];
    const { top, bottom } = (await until(() => buttonIn(chat, 'Second'))).getBoundingClientRect();
    expect(textIn(chat)).to.include('Welcome!').and.not.to.include('How can I help?');
    expect(top).to.be.above(viewOf(chat, 'w').getBoundingClientRect().bottom);
    expect(bottom).to.be.below(chat.composer.getBoundingClientRect().top);
    host.handle = (_, { text }) => host.set({ messages: [welcome, message('u', 'user', text)] });
    await press(chat, 'Second');
    await until(() => viewOf(chat, 'u') && !buttonIn(chat, 'Second'));
  });

  it('sends a suggestion with the attached files, and leaves what was typed', async () => {
    const { host, chat } = await mountChat({ capabilities: { attachments: on } }, { suggestions: ['Sum up'] });
    chat.composer.value = 'Later';
    await pick(chat.composer, file('minutes.txt'));
    await press(chat, 'Sum up');
    expect(host.calls.map(({ text, attachments }) => [text, attachments[0].name])).to.deep.equal([
      ['Sum up', 'minutes.txt'],
    ]);
    expect([chat.composer.value, await attached(chat)]).to.deep.equal(['Later', []]);
  });

  it('puts a suggestion in the box, once, while a file uploads', async () => {
    const options = { suggestions: ['Sum up'], upload: () => deferred().promise };
    const { host, chat } = await mountChat({ capabilities: { attachments: on } }, options);
    await pick(chat.composer, file('minutes.txt'));
    await press(chat, 'Sum up');
    await press(chat, 'Sum up');
    expect([host.calls, one(chat, 'textarea').value]).to.deep.equal([[], 'Sum up']);
  });

  it('offers the latest suggestions, whether they were set beside messages or in an empty thread', async () => {
    const { host, chat } = await mountChat({ messages: [message('u', 'user', 'Hi')] }, { suggestions: ['First'] });
    await chat.updateComplete;
    chat.suggestions = ['Second'];
    expect(chat.isUpdatePending).to.equal(false);
    await frames();
    host.set({ messages: [] });
    await until(() => buttonIn(chat, 'Second'));
    chat.suggestions = ['Third'];
    await until(() => buttonIn(chat, 'Third'));
    expect(textIn(chat)).not.to.match(/First|Second/);
  });

  it('holds what is typed before its store arrives', async () => {
    const host = createHost();
    const chat: any = await fixture(html`<ghost-chat></ghost-chat>`);
    chat.focus();
    await type('Early');
    await key('Enter');
    expect(isOff(buttonIn(chat, 'Send'))).to.equal(true);
    chat.store = host.store;
    await press(chat, 'Send');
    expect(host.calls.map(({ text }) => text)).to.deep.equal(['Early']);
  });

  it('loses nothing when equal but new options are assigned', async () => {
    const options = () => ({ renderers: { data: () => 'Data' }, suggestions: ['One'], allowImage: () => false });
    const { chat, viewport } = await mountChat({ messages: history(1, 30) }, options());
    chat.focus();
    await type('Draft');
    viewport.scrollTop -= 200;
    await frames(8);
    const [top, view] = [viewport.scrollTop, viewOf(chat, 'm29')];
    Object.assign(chat, options());
    await frames(8);
    expect([viewport.scrollTop, viewOf(chat, 'm29') === view, chat.composer.value]).to.deep.equal([top, true, 'Draft']);
  });

  it('lets the keyboard skip the transcript', async () => {
    const { chat } = await mountChat({ messages: history(1, 30) });
    const before = chat.parentNode.insertBefore(document.createElement('input'), chat);
    before.focus();
    await key('Tab');
    await key('Enter');
    expect(focused().ariaLabel).to.equal('Message');
  });

  it('stays within the window when it is given no height', async () => {
    const chat = await fixture(
      html`<ghost-chat .store=${createHost({ messages: history(1, 500) }).store}></ghost-chat>`,
    );
    await frames(6);
    expect(chat.getBoundingClientRect().height).to.be.at.most(window.innerHeight);
    expect(all(chat, 'ghost-message').length).to.be.within(1, 25);
  });

  it("keeps the reader's selection while the reply streams and ends", async () => {
    const { host, chat } = await mountChat();
    host.stream('The quick brown fox');
    await frames();
    const node = [...one(chat, 'ghost-markdown').shadowRoot.querySelector('p').childNodes].find(({ data }) =>
      data?.includes('quick'),
    );
    getSelection().setBaseAndExtent(node, 4, node, 15);
    for (const step of [
      () => host.stream('The quick brown fox jumps **over**'),
      () => host.stream('The quick brown fox jumps **over**\n\n```js\nit\n```'),
      host.finish,
    ]) {
      step();
      await frames();
      expect(getSelection().toString()).to.equal('quick brown');
    }
  });

  it("takes its look from tokens, parts and the page's colour scheme", async () => {
    await fixture(
      html`<style>ghost-chat::part(bubble) { font-weight: 700; } ghost-chat::part(send) { border-radius: 3px; }</style>`,
    );
    const { chat } = await mountChat({ messages: history(1, 2) });
    const style = (part) => getComputedStyle(one(chat, `[part="${part}"]`));
    expect([style('bubble').fontWeight, style('send').borderTopLeftRadius]).to.deep.equal(['700', '3px']);
    expect(getComputedStyle(chat).backgroundColor).to.equal('rgb(255, 255, 255)');
    chat.parentElement.style.cssText = 'color-scheme: dark; --ghost-accent: rgb(1, 2, 3)';
    expect([getComputedStyle(chat).backgroundColor, style('send').backgroundColor]).to.deep.equal([
      'rgb(27, 27, 29)',
      'rgb(1, 2, 3)',
    ]);
  });
});

describe('<ghost-button>', () => {
  it('submits its form, and does nothing while disabled', async () => {
    const log = [];
    const submit = (event) => (event.preventDefault(), log.push('submit'));
    const form = await fixture(
      html`<form @submit=${submit}><ghost-button type="submit" @click=${() => log.push('click')}>Go</ghost-button></form>`,
    );
    const button = form.querySelector('ghost-button');
    button.focus();
    await key('Enter');
    button.disabled = true;
    await key('Enter');
    expect(log.sort()).to.deep.equal(['click', 'submit']);
    expect(document.activeElement === button).to.equal(true);
  });
});
