import { expect } from '@open-wc/testing';
import { mountChat, mountOver } from '../../support/chat.js';
import { all, buttonIn, frames, isOff, press, textIn, until } from '../../support/dom.js';
import { message, pending } from '../../support/host.js';

const repliesOf = (...calls) => calls.map((call, index) => message(`m${index}`, 'assistant', [call]));
const decided = (host) => host.calls.map(({ seen, approved }) => [seen.toolName, approved]);
const live = (chat, name) => until(() => buttonIn(chat, name) && !isOff(buttonIn(chat, name)) && buttonIn(chat, name));

describe('several approvals', () => {
  it('are decided together, and a failure shows on its own card', async () => {
    const { chat, host } = await mountChat({ messages: repliesOf(pending('a'), pending('b')) });
    host.handle = (_name, { seen }) => (seen.toolName === 'b' ? Promise.reject(new Error('No quota.')) : undefined);
    await press(chat, 'Approve all (2)');
    await until(() => textIn(chat).includes('No quota.'));
    expect(decided(host)).to.deep.equal([
      ['a', true],
      ['b', true],
    ]);
    const [first, second] = all(chat, 'ghost-tool-approval').map(textIn);
    expect([first.includes('Sending'), first.includes('No quota.'), second.includes('Sending')]).to.deep.equal([
      true,
      false,
      false,
    ]);
    expect(textIn(chat)).not.to.include('Approve all');
  });

  it('are counted once in each view of their thread', async () => {
    const { chat, host } = await mountChat({ messages: repliesOf(pending('a'), pending('b')) });
    await live(await mountOver(host.store), 'Approve all (2)');
    (await live(chat, 'Approve all (2)')).click();
    expect(decided(host).map(([name]) => name)).to.deep.equal(['a', 'b']);
  });

  it('never take in a request that has just come or changed', async () => {
    const [a, b, c] = ['a', 'b', 'c'].map((name) => pending(name));
    const { chat, host } = await mountChat({ messages: repliesOf(a, b) });
    const button = await live(chat, 'Approve all (2)');
    host.set({ messages: repliesOf(pending('a', { path: '/' }), b) });
    // The buttons are read and clicked as soon as they are drawn, which is always within the guard's time.
    await new Promise((resolve) => new MutationObserver(resolve).observe(button, { attributes: true }));
    button.click();
    expect(host.calls).to.be.empty;

    await live(chat, 'Approve all (2)');
    host.set({ messages: [...host.messages, message('m2', 'assistant', [c])] });
    button.click();
    expect(decided(host).map(([name]) => name)).to.deep.equal(['a', 'b']);
  });

  it('can be denied, but not approved, while one of them is cut short', async () => {
    const long = pending('a', { text: 'ls; '.repeat(6000) });
    const { chat, host } = await mountChat({ messages: repliesOf(long, pending('b')) });
    await live(chat, 'Deny all (2)');
    buttonIn(chat, 'Approve all (2)').click();
    expect([host.calls, textIn(chat).includes('To approve all, show each one in full.')]).to.deep.equal([[], true]);
    buttonIn(chat, 'Show more').click();
    await frames();
    await live(chat, 'Approve all (2)');
    (await live(chat, 'Deny all (2)')).click();
    expect(decided(host)).to.deep.equal([
      ['a', false],
      ['b', false],
    ]);
  });
});
