import { expect } from '@open-wc/testing';
import { mountChat } from '../../support/chat.js';
import { key, one, type } from '../../support/dom.js';
import { message } from '../../support/host.js';
import { aidsLoaded, shows } from '../composer/support.js';

const mentions = [{ char: '@', id: 'u1', label: 'Ada', text: '@Ada', start: 4 }];
const messages = [
  message('1', 'user', [{ type: 'text', text: 'Ask @Ada', mentions }]),
  message('2', 'assistant', 'A reply'),
  message('3', 'user', 'Two\nlines'),
  message('4', 'user', 'Two\nlines'),
];

async function mount() {
  const { chat, host } = await mountChat({ messages });
  await aidsLoaded(chat);
  chat.focus();
  const input = one(chat.composer, 'textarea');
  async function valuesAfter(...keys) {
    const values = [];
    for (const name of keys) values.push(await key(`Arrow${name}`).then(() => input.value));
    return values;
  }
  return { chat, host, input, valuesAfter };
}

describe('the up arrow', () => {
  it("walks through the thread's prompts with their mentions, and down leads back", async () => {
    const { host, valuesAfter } = await mount();
    expect(await valuesAfter('Down', 'Up', 'Up', 'Up', 'Down', 'Down', 'Up', 'Up')).to.deep.equal([
      '',
      'Two\nlines',
      'Ask @Ada',
      'Ask @Ada',
      'Two\nlines',
      '',
      'Two\nlines',
      'Ask @Ada',
    ]);
    await key('Enter');
    await shows(() => host.calls.map((call) => call.mentions), [mentions]);
  });

  it('never replaces typing, and knows no other thread', async () => {
    const { host, input, valuesAfter } = await mount();
    await valuesAfter('Up');
    await type('!');
    expect(await valuesAfter('Up', 'Up', 'Down', 'Down')).to.deep.equal(Array(4).fill('Two\nlines!'));
    host.set({ threadId: 'other', messages: [] });
    await shows(() => input.value, '');
    expect(await valuesAfter('Up')).to.deep.equal(['']);
  });
});
