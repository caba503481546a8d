import { expect, fixture, html } from '@open-wc/testing';
import { history, mountChat } from '../../support/chat.js';
import { all, buttonIn, frames, one, press, record, textIn } from '../../support/dom.js';
import { message, pending, tool } from '../../support/host.js';

const text = (text) => ({ type: 'text', text });
const data = (name, data = {}) => ({ type: 'data', name, data });
const reply = (...parts) => [message('a', 'assistant', parts)];

function counter() {
  const log = [];
  const view = {
    mount(container, { part }) {
      log.push('mount');
      container.append(Object.assign(document.createElement('input'), { className: 'mine', title: part.state }));
    },
    update(container, { part }) {
      log.push('update');
      container.firstChild.title = part.state;
    },
    dispose: () => log.push('dispose'),
  };
  return { log, view };
}

describe('custom renderers', () => {
  it("draw in the outermost element's light DOM, in place, where the page's CSS reaches", async () => {
    await fixture(html`<style>.card { color: rgb(1, 2, 3); }</style>`);
    const seen = [];
    const renderers = { 'data:chart': (context) => (seen.push(context), html`<b class="card">Chart</b>`) };
    const { host, chat } = await mountChat(
      { messages: reply(text('Before'), data('chart'), text('After')) },
      { renderers },
    );
    expect(getComputedStyle(chat.querySelector('.card')).color).to.equal('rgb(1, 2, 3)');
    expect(textIn(chat)).to.include('Before Chart After');
    const [sent] = host.messages;
    expect(seen[0]).to.deep.equal({ message: sent, parts: sent.parts, index: 1, part: sent.parts[1] });
  });

  it('go by name before type; undefined falls back and null hides', async () => {
    const renderers = {
      'tool:a': () => 'By name',
      'tool:b': () => undefined,
      'tool:c': () => null,
      tool: ({ part }) => (part.toolName === 'd' ? undefined : 'By type'),
      data: null,
    };
    const { chat } = await mountChat(
      { messages: reply(...['a', 'b', 'c', 'd'].map((name) => tool(name, 'output')), data('x')) },
      { renderers },
    );
    expect(textIn(one(chat, 'ghost-message-parts'))).to.equal('By name By type D Done');
  });

  it('are mounted once, however the text around them streams, and disposed with their thread', async () => {
    const { log, view } = counter();
    const { host, chat } = await mountChat({}, { renderers: { tool: view } });
    host.stream([tool('a', 'running')]);
    await frames();
    const input = chat.querySelector('.mine');
    input.focus();
    for (const words of ['One', 'One two']) {
      host.stream([text(words), tool('a', 'output'), text(words)]);
      chat.renderers = { tool: view };
      await frames();
    }
    expect([document.activeElement === input, input.title]).to.deep.equal([true, 'output']);
    host.switchTo('taxes');
    await frames();
    expect(log.filter((entry) => entry !== 'update')).to.deep.equal(['mount', 'dispose']);
    expect(chat.children).to.have.length(0);
    expect(all(chat, 'slot[name^="ghost:"]')).to.deep.equal([]);
  });

  it('are replaced by another with the same source text', async () => {
    const view = (label) => ({ mount: (container) => container.append(label) });
    for (const rendererOf of [view, (label) => () => view(label)]) {
      const { chat } = await mountChat({ messages: reply(data('x')) }, { renderers: { data: rendererOf('Old') } });
      chat.renderers = { data: rendererOf('New') };
      await frames();
      expect(textIn(one(chat, 'ghost-message-parts'))).to.equal('New');
    }
  });

  it('stay mounted when one function returns its view anew for each token', async () => {
    let mounts = 0;
    const { host } = await mountChat({}, { renderers: { data: () => ({ mount: () => mounts++ }) } });
    for (const words of ['One', 'One two']) {
      host.stream([data('x'), text(words)]);
      await frames();
    }
    expect(mounts).to.equal(1);
  });

  it('can hold a thread, which stands alone', async () => {
    const inner = [
      message('q', 'user', 'Inner question'),
      message('r', 'assistant', [text('Inner reply'), data('agent')]),
    ];
    const renderers = { 'data:agent': () => html`<ghost-thread .messages=${inner}></ghost-thread>` };
    const failed = { status: 'error', error: { message: 'Out of credit.' } };
    const { host, chat } = await mountChat({}, { renderers });
    const older = record(chat, 'ghost-load-older');
    host.set({ ...failed, messages: reply(data('agent')) });
    await frames(8);
    const thread = chat.querySelector('ghost-thread');
    expect(textIn(thread)).to.equal('Inner question Inner reply agent');
    expect([buttonIn(thread, 'Retry'), buttonIn(thread, 'Edit')]).to.deep.equal([undefined, undefined]);
    expect(older.map(({ beforeId }) => beforeId)).not.to.include('q');
    expect(textIn(chat)).to.include('Out of credit.');
  });

  it('keep the node that they made while other parts change', async () => {
    const { host, chat } = await mountChat({}, { renderers: { data: () => document.createElement('video') } });
    host.stream([data('clip', 1), text('One')]);
    await frames();
    const video = chat.querySelector('video');
    host.stream([data('clip', 1), text('One two')]);
    await frames();
    expect(chat.querySelector('video') === video).to.equal(true);
  });

  it('keep their state while scrolled far away', async () => {
    const { log, view } = counter();
    const { chat } = await mountChat(
      { messages: [...history(1, 599), ...reply(tool('a', 'output'))] },
      { renderers: { tool: view } },
    );
    for (let number = 10; number < 400; number += 30) {
      chat.thread.scrollToMessage(`m${number}`);
      await frames(4);
    }
    expect(log).to.deep.equal(['mount']);
  });

  it('break only their own part when they throw', async () => {
    const renderers = { data: ({ part }) => part.data.missing.value };
    const { host, chat } = await mountChat({}, { renderers });
    const errors = record(chat, 'ghost-error');
    const broken = data('x');
    for (const words of ['One', 'One two']) {
      host.stream([broken, text(words)]);
      await frames();
    }
    expect(textIn(chat)).to.match(/could not be shown.* One two/);
    expect(errors).to.have.length(1);
    host.stream([data('x', { missing: { value: 'Mended' } })]);
    await frames();
    expect(textIn(chat)).to.include('Mended');
  });

  it('can hold Ghost elements, which reach the runtime', async () => {
    const renderers = { tool: ({ part }) => html`<ghost-tool-approval .tool=${part}></ghost-tool-approval>` };
    const { host, chat } = await mountChat({ messages: reply(pending('book')) }, { renderers });
    await press(chat, 'Approve');
    expect(host.calls.map(({ messageId, approved }) => [messageId, approved])).to.deep.equal([['a', true]]);
  });

  it("can add to a message's actions, and draw unknown parts and citations", async () => {
    const renderers = {
      actions: ({ message }) => html`<button>Rate ${message.id}</button>`,
      unknown: ({ part }) => part.raw,
      citation: () => '†',
    };
    const parts = [
      { type: 'unknown', raw: '<i>Raw</i>' },
      text('Fact'),
      { type: 'citation', sourceId: 's' },
      text('.'),
    ];
    const { chat } = await mountChat({ messages: reply(...parts) }, { renderers });
    expect(textIn(one(chat, 'ghost-message-parts'))).to.equal('<i>Raw</i> Fact†.');
    expect(textIn(one(chat, '[part="actions"]'))).to.equal('Rate a');
  });
});
