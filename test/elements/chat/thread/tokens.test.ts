import { expect, fixture, html } from '@open-wc/testing';
import { lazyRich } from '../../../../elements/markdown/lazy-rich.js';
import { countUpdates, history, mountChat, viewOf } from '../../support/chat.js';
import { buttonIn, frames, one, press, textIn, until } from '../../support/dom.js';
import { deferred, message, on, pending, tool } from '../../support/host.js';

const text = (text) => ({ type: 'text', text });

async function stream(host, ...contents) {
  for (const content of contents) {
    host.stream(content);
    await frames(2);
  }
}

describe('a token', () => {
  it('renders its Markdown alone, and leaves each element with the current message', async () => {
    const { host, chat } = await mountChat({ messages: history(1, 9) });
    const call = tool('search', 'output');
    await stream(host, [call, text('One')]);
    const counts = countUpdates(chat);
    await stream(host, [call, text('One *two*')], [call, text('One *two* `three`')]);
    expect(counts).to.eql({ 'ghost-markdown': 2 });
    const view = viewOf(chat, 'reply');
    expect(textIn(view)).to.include('One two three');
    expect(view.message).to.equal(host.messages.at(-1));
    expect(one(view, 'ghost-message-parts').message).to.equal(host.messages.at(-1));
  });

  it('of plain words renders no element', async () => {
    const { host, chat } = await mountChat({ messages: history(1, 9) });
    await stream(host, 'One');
    await until(() => lazyRich.value);
    await frames();
    const counts = countUpdates(chat);
    await stream(host, 'One tw', 'One two, three');
    expect(counts).to.eql({});
    expect(textIn(viewOf(chat, 'reply'))).to.equal('One two, three');
  });

  const reasoning = (text) => ({ type: 'reasoning', text, streaming: true });
  const writing = (content) => tool('write', 'input-streaming', { input: { content } });
  for (const [name, part, updated] of [
    ['text', text, { 'ghost-markdown': 1 }],
    ['reasoning', reasoning, { 'ghost-reasoning': 1 }],
    ["a tool's input", writing, { 'ghost-tool': 1, 'ghost-value': 1 }],
  ] as any) {
    it(`of ${name} updates that part alone, also ahead of other parts and messages`, async () => {
      const { host, chat } = await mountChat();
      const after = [{ type: 'data', name: 'note', data: 1 }, text('Later')];
      const queued = message('queued', 'user', 'Next', { status: 'queued' });
      const show = async (content) => {
        const reply = message('reply', 'assistant', [part(content), ...after], { status: 'streaming' });
        host.set({ status: 'streaming', messages: [reply, queued] });
        await frames(2);
      };
      await show('One');
      one(chat, 'ghost-tool')?.shadowRoot.querySelector('button').click();
      await frames();
      const counts = countUpdates(chat);
      await show('One two');
      expect(counts).to.eql(updated);
      expect(textIn(chat)).to.include('One two');
    });
  }

  describe('in an earlier message of a run', () => {
    const [first, last] = ['first', 'last'].map((id) =>
      message(id, 'assistant', [tool(id, 'running')], { status: 'streaming' }),
    );
    async function show(host, words, status = 'streaming') {
      host.set({ status: 'streaming', messages: [first, message('middle', 'assistant', words, { status }), last] });
      await frames(2);
    }

    it('renders nothing but its Markdown', async () => {
      const { host, chat } = await mountChat();
      await show(host, 'One');
      await until(() => textIn(chat).includes('One'));
      await frames();
      const counts = countUpdates(chat);
      await show(host, 'One two');
      expect(textIn(chat)).to.include('One two');
      expect(counts).not.to.have.any.keys('ghost-message', 'ghost-message-parts');
    });

    for (const status of ['streaming', 'complete'])
      it(`reaches its custom renderer, if that message is ${status}`, async () => {
        const renderers = { text: ({ part }) => `Own ${part.text}` };
        const { host, chat } = await mountChat({}, { renderers });
        await show(host, 'One', status);
        await until(() => chat.textContent.includes('Own One'));
        await show(host, 'One two', status);
        await until(() => chat.textContent.includes('Own One two'));
      });
  });

  it('moves a citation that follows its text', async () => {
    const { host, chat } = await mountChat();
    const cited = [{ type: 'citation', sourceId: 's' }, text('.')];
    await stream(host, [text('Rivers'), ...cited], [text('Rivers run'), ...cited]);
    expect(textIn(one(chat, 'ghost-markdown'))).to.match(/^Rivers run ?1 ?\.$/);
  });

  it('does not swallow an update that is asked for in its frame', async () => {
    const { host, chat } = await mountChat();
    await stream(host, 'One', 'One two');
    for (const element of [chat.thread, viewOf(chat, 'reply'), one(chat, 'ghost-message-parts')]) {
      const counts = countUpdates(chat);
      host.stream(`One two ${element.localName}`);
      element.requestUpdate();
      await frames();
      expect([counts[element.localName] > 0, textIn(chat).includes(element.localName)]).to.eql([true, true]);
    }
  });

  it('keeps the text before a citation', async () => {
    const { host, chat } = await mountChat();
    const cited = [{ type: 'source', id: 's', title: 'Atlas' }, text('Rivers'), { type: 'citation', sourceId: 's' }];
    await stream(host, ...[' run', ' run to', ' run to the sea'].map((end) => [...cited, text(end)]));
    expect(one(chat, 'ghost-markdown').text).to.equal('Rivers run to the sea');
  });

  it('is undone when the reply goes back to the text of its last render', async () => {
    const { host, chat } = await mountChat();
    await stream(host, 'Yes', 'Yes, but');
    host.set({ status: 'ready', messages: [message('reply', 'assistant', 'Yes')] });
    await frames();
    expect(textIn(one(chat, 'ghost-markdown'))).to.equal('Yes');
  });

  it('reaches a custom renderer of another part', async () => {
    const renderers = { data: ({ message }) => `Seen: ${message.parts.at(-1).text}` };
    const { host, chat } = await mountChat({}, { renderers });
    const data = { type: 'data', name: 'echo', data: null };
    await stream(host, [data, text('One')], [data, text('One two')]);
    expect(textIn(chat)).to.include('Seen: One two');
  });

  it('hides no change that comes with it', async () => {
    const { host, chat } = await mountChat({ messages: [message('ask', 'assistant', 'Wait')] });
    await stream(host, 'One', 'One two');
    host.set({ messages: [message('ask', 'assistant', [pending('erase')]), host.messages[1]] });
    await stream(host, 'One two three');
    expect(buttonIn(chat, 'Approve')).to.exist;

    const last = { ...host.messages[1], author: { name: 'Planner' }, parts: [text('One two three four')] };
    host.set({ messages: host.messages.with(-1, last) });
    await frames();
    expect(textIn(viewOf(chat, 'reply'))).to.equal('Planner One two three four');
  });

  it('does not pass for another thread whose reply has the same ID', async () => {
    const { host, chat } = await mountChat();
    await stream(host, 'One', 'One two');
    const view = viewOf(chat, 'reply');
    host.set({ threadId: 'taxes' });
    await stream(host, 'One two three');
    expect(viewOf(chat, 'reply')).not.to.equal(view);
    expect(textIn(viewOf(chat, 'reply'))).to.equal('One two three');
  });

  it('shows the failure of a command on a message that has gone, until the next send', async () => {
    const { host, chat } = await mountChat({ messages: history(1, 2) });
    const retried = deferred();
    host.handle = () => retried.promise;
    await press(chat, 'Retry');
    host.set({ messages: history(1, 1), capabilities: { send: on } });
    await stream(host, 'One');
    retried.reject(new Error('No quota.'));
    await stream(host, 'One two');
    expect(textIn(chat)).to.include('No quota.');
    host.handle = () => {};
    await chat.composer.send('Queue this');
    await stream(host, 'One two three');
    expect(textIn(chat)).not.to.include('No quota.');
  });

  it('shows in a message that stands alone', async () => {
    const reply = (content) => message('reply', 'assistant', content, { status: 'streaming' });
    const view: any = await fixture(html`<ghost-message .message=${reply('One')}></ghost-message>`);
    await until(() => textIn(view) === 'One');
    view.message = reply('One two');
    await frames(1);
    expect(textIn(view)).to.equal('One two');
  });
});
