import { expect, fixture, html } from '@open-wc/testing';
import { clearViewState } from '../../../../elements/shared/stored/records.js';
import '../../../../elements/workspace/launcher/define.js';
import { createId } from '../../../../runtime/id.js';
import { createLocalRuntime } from '../../../../src/adapters/local/index.js';
import { audit } from '../../shared/i18n/audit.js';
import { buttonIn, focused, key, one, press, record, textIn, until } from '../../support/dom.js';
import { createHost, message } from '../../support/host.js';

const PICTURE = '/agent.png';
const question = message('question', 'user', 'Where is it?');
const fromAgent = (id) => message(id, 'assistant', 'On its way.', { external: true });
const badgeOf = (launcher) => one(launcher, '[part=unread]')?.textContent;
const spokenBy = (launcher) => launcher.shadowRoot.querySelector('[aria-live]').textContent;

async function mount(properties, content: unknown = '') {
  const launcher: any = await fixture(html`<ghost-launcher>${content}</ghost-launcher>`);
  await Object.assign(launcher, properties).updateComplete;
  return launcher;
}

async function open(launcher) {
  await press(launcher, 'Chat');
  await until(() => focused().localName === 'textarea');
}

describe('<ghost-launcher> as a widget', () => {
  it('counts and announces what arrives before it was ever opened, but not history', async () => {
    const host = createHost({ messages: [question, message('old', 'assistant', 'Old news')] });
    const launcher = await mount({ store: host.store });
    const counts = record(launcher, 'ghost-unread');
    expect(launcher.unread).to.equal(0);
    host.set({ messages: [...host.messages, fromAgent('a'), fromAgent('b')] });
    await until(() => badgeOf(launcher) === '2');
    expect([spokenBy(launcher), one(launcher, 'ghost-chat')]).to.deep.equal(['2 unread messages', undefined]);
    await audit(launcher);
    await open(launcher);
    expect([badgeOf(launcher), counts]).to.deep.equal([undefined, [{ count: 2 }, { count: 0 }]]);
  });

  it('counts a reply that it was closed on once that has ended, in a chat of the page too', async () => {
    const host = createHost({ messages: [question] });
    const launcher = await mount({}, html`<ghost-chat .store=${host.store}></ghost-chat>`);
    await open(launcher);
    host.stream('Let me');
    await key('Escape');
    host.stream('Let me look.');
    expect(launcher.unread).to.equal(0);
    host.finish();
    await until(() => badgeOf(launcher) === '1');
    const [badge, button] = ['unread', 'launcher'].map((part) =>
      one(launcher, `[part=${part}]`).getBoundingClientRect(),
    );
    expect([badge.top - button.top, badge.right - button.right].map(Math.round)).to.deep.equal([-4, 4]);
  });

  it('carries its count and its open state to the next page, under its own key alone', async () => {
    const persist = createId();
    const host = createHost({ messages: [question] });
    const first = await mount({ persist, store: host.store });
    host.set({ messages: [question, fromAgent('a')] });
    first.remove();

    const second = await mount({ persist });
    await until(() => badgeOf(second) === '1');
    expect(spokenBy(second)).to.equal('');
    second.persist = createId();
    await until(() => !badgeOf(second));
    host.set({ messages: [...host.messages, fromAgent('b')] });
    Object.assign(second, { persist, store: host.store });
    await until(() => badgeOf(second) === '2');
    await open(second);
    second.remove();

    const third = await mount({ persist, store: host.store });
    await until(() => third.open && textIn(third).includes('On its way.'));
    expect([third.unread, focused().localName]).to.deep.equal([0, 'body']);
    third.remove();
    await clearViewState(persist);
    expect(Object.keys(localStorage).join()).not.to.include(persist);
  });

  it('keeps the suggestions under a welcome, which is not part of the thread', async () => {
    const store = createLocalRuntime(({ messages }) => `Got ${messages.length}`);
    const options = { suggestions: ['Track my order'] };
    const launcher = await mount({ store, options, welcome: '**Hello!**', avatar: PICTURE });
    await open(launcher);
    await until(() => one(launcher, 'strong')?.textContent === 'Hello!');
    expect(one(launcher, '[part=avatar]').getAttribute('src')).to.equal(PICTURE);
    await audit(launcher);
    await press(launcher, 'Track my order');
    await until(() => textIn(launcher).includes('Got 1'));
    expect([textIn(launcher).includes('Hello!'), buttonIn(launcher, 'Track my order')]).to.deep.equal([
      true,
      undefined,
    ]);
  });

  it('shows a header of the page, and a human agent by name and picture', async () => {
    const store = createLocalRuntime(() => '');
    const launcher = await mount({ store }, html`<b slot="header">Back at nine</b>`);
    const author = { name: 'Help desk', avatarUrl: PICTURE };
    await open(launcher);
    expect(launcher.querySelector('b').offsetWidth).to.be.above(0);
    store.setTyping(author);
    await until(() => one(launcher, '[part=status]')?.textContent.includes('Help desk is typing…'));
    expect(one(launcher, '[part=status] img').getAttribute('src')).to.equal(PICTURE);
    store.append({ text: 'Hello', author });
    await until(() => one(launcher, '[part=author] img')?.getAttribute('src') === PICTURE);
  });

  it('asks before it starts again, and offers that only where it can', async () => {
    const launcher = await mount({ store: createHost({ messages: [question] }).store });
    const restarts = record(launcher, 'ghost-thread-new');
    await open(launcher);
    expect(buttonIn(launcher, 'Start again')).to.equal(undefined);
    launcher.restartable = true;
    await press(launcher, 'Start again');
    await until(() => focused().textContent.trim() === 'Cancel');
    await audit(launcher);
    await key('Escape');
    await until(() => focused().ariaLabel === 'Start again');
    expect([launcher.open, restarts.length]).to.deep.equal([true, 0]);
    await key('Enter');
    await until(() => focused().textContent.trim() === 'Cancel');
    await key('Tab');
    await key('Enter');
    await until(() => focused().localName === 'textarea');
    expect(restarts).to.have.length(1);
  });
});
