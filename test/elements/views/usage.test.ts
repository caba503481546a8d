import { expect, fixture, html } from '@open-wc/testing';
import '../../../elements/chat/provider/define.js';
import '../../../elements/parts/usage/define.js';
import { click, key, one, textIn, until } from '../support/dom.js';
import { createHost, message } from '../support/host.js';
import { mount } from './support.js';

const usage = { inputTokens: 41_000, cachedInputTokens: 30_000, outputTokens: 1000, contextTokens: 42_000 };

describe('<ghost-usage>', () => {
  it('shows only what is known', async () => {
    const shown = async (properties) => textIn(await mount('ghost-usage', properties));
    expect(await shown({ contextWindow: 100 })).to.equal('');
    expect(await shown({ usage: { inputTokens: NaN, outputTokens: '5' } })).to.equal('');
    expect(await shown({ usage })).to.equal('42K tokens');
    expect(await shown({ usage: { inputTokens: 5 }, contextWindow: 100 })).to.equal('5 tokens');
    expect(await shown({ usage: { ...usage, contextWindow: 42_001 } })).to.equal('99% of context');
  });

  it('opens to the exact counts, and closes with Escape', async () => {
    const view = await mount('ghost-usage', { usage, contextWindow: 200_000 });
    await click(one(view, 'button'));
    await until(() => one(view, '.placed'));
    expect(textIn(view)).to.equal('21% of context Context 42,000 of 200,000 Input 41,000 Cached 30,000 Output 1,000');
    await key('Escape');
    await until(() => textIn(view) === '21% of context');
  });

  it('follows the provider’s thread, where only the last report tells the share', async () => {
    const first = message('a', 'assistant', 'One', { usage: { ...usage, contextWindow: 100_000 } });
    const host = createHost({ messages: [first] });
    const page = await fixture(html`<ghost-provider .store=${host.store}><ghost-usage></ghost-usage></ghost-provider>`);
    await until(() => textIn(page) === '42% of context');
    host.set({ messages: [first, message('b', 'assistant', 'Two', { usage: { inputTokens: 8000 } })] });
    await until(() => textIn(page) === '50K tokens');
    host.set({ messages: [] });
    await until(() => textIn(page) === '');
  });
});
