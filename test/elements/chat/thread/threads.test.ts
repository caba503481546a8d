import { expect } from '@open-wc/testing';
import { history, mountChat } from '../../support/chat.js';
import { all, buttonIn, click, frames, one, press, record, textIn, type, until } from '../../support/dom.js';
import { message, pending, tool } from '../../support/host.js';

describe('switching threads', () => {
  it('shows nothing of the old thread, and keeps a draft for each', async () => {
    const { host, chat } = await mountChat();
    host.stream('Tomatoes need sun');
    chat.focus();
    await type('and basil?');
    host.switchTo('taxes');
    await frames();
    expect(textIn(chat)).not.to.include('Tomatoes');
    expect(one(chat, 'textarea').value).to.equal('');
    host.switchTo('garden', history(1, 2));
    await frames();
    expect(one(chat, 'textarea').value).to.equal('and basil?');
  });

  it('refuses a click on the old thread, even if the new one has the same IDs', async () => {
    const asking = () => [message('a', 'assistant', [pending('archive')])];
    const { host, chat } = await mountChat({ messages: asking() });
    const errors = record(chat, 'ghost-error');
    const approve = buttonIn(chat, 'Approve');
    host.switchTo('taxes', asking());
    approve.click();
    await frames();
    approve.click();
    await frames();
    expect(host.calls).to.deep.equal([]);
    expect(errors.every(({ error }) => error.code === 'stale')).to.equal(true);
    await press(chat, 'Approve');
    expect(host.calls.map(({ threadId }) => threadId)).to.deep.equal(['taxes']);
  });

  it('follows a new thread, and offers no way back, wherever the reader was in the old one', async () => {
    const { host, chat, viewport } = await mountChat({ messages: history(1, 30) });
    viewport.scrollTop -= 400;
    await until(() => buttonIn(chat, 'Jump to latest'));
    host.switchTo('taxes');
    await until(() => !buttonIn(chat, 'Jump to latest'));
    host.set({ messages: history(1, 30) });
    await until(() => viewport.scrollTop > 0 && viewport.scrollHeight - viewport.clientHeight - viewport.scrollTop < 2);
  });

  it('keeps what was opened in its own thread', async () => {
    const calls = () => [message('a', 'assistant', [tool('search', 'output', { output: 'found' })])];
    const { host, chat } = await mountChat({ messages: calls() });
    await click(one(chat, '[part="summary"]'));
    host.switchTo('taxes', calls());
    await frames();
    expect(one(chat, '[part="summary"]').ariaExpanded).to.equal('false');
    host.switchTo('garden', calls());
    await frames();
    expect(one(chat, '[part="summary"]').ariaExpanded).to.equal('true');
  });
});

describe('the state of a run', () => {
  it('shows a sign of work until the reply has something to show', async () => {
    const { host, chat } = await mountChat({ messages: history(1, 1), status: 'submitted' });
    expect(one(chat, '[part="working"]')).to.exist;
    host.stream('');
    await frames();
    expect(one(chat, '[part="working"]')).to.exist;
    host.stream('Hello');
    await frames();
    expect(one(chat, '[part="working"]')).to.equal(undefined);
  });

  it('says stopping until the owner confirms, and only then stopped', async () => {
    const { host, chat } = await mountChat();
    host.stream('Half a');
    await press(chat, 'Stop');
    expect(textIn(chat)).to.include('Stopping…').and.not.to.include('Stopped');
    host.set({ status: 'ready', messages: [message('reply', 'assistant', 'Half a', { status: 'stopped' })] });
    await frames();
    expect(textIn(chat)).to.include('Stopped').and.not.to.include('Stopping');
  });

  it('names the cause of a failure and offers one retry', async () => {
    const { host, chat } = await mountChat({
      messages: history(1, 2),
      status: 'error',
      error: { message: 'Out of credit.' },
    });
    expect(textIn(one(chat, '[role="alert"]'))).to.equal('Something went wrong Out of credit.');
    expect(all(chat, 'button').filter((button) => /Retry/.test(button.ariaLabel ?? button.textContent))).to.have.length(
      1,
    );
    host.handle = () => Promise.reject(new Error('Still no credit.'));
    await press(chat, 'Retry');
    expect(host.calls).to.deep.equal([{ name: 'retry', threadId: 'garden', messageId: 'm2' }]);
    await until(() => textIn(chat).includes('Still no credit.'));
  });

  it('does not repeat a cause that the reply shows', async () => {
    const messages = [message('a', 'assistant', [{ type: 'error', message: 'Out of credit.' }])];
    const { chat } = await mountChat({ messages, status: 'error', error: { message: 'Out of credit.' } });
    expect(textIn(chat).match(/Out of credit/g)).to.have.length(1);
  });

  it('tells a lost connection from a failure, and offers to reconnect', async () => {
    const error = { code: 'disconnected', message: 'The line dropped.' };
    const { host, chat } = await mountChat({ messages: history(1, 2), status: 'error', error, canReconnect: true });
    expect(textIn(one(chat, '[role="alert"]'))).to.equal('Disconnected The connection was lost.');
    await press(chat, 'Reconnect');
    expect(host.calls.map(({ name }) => name)).to.deep.equal(['reconnect']);
  });
});

describe('a store that throws', () => {
  it('leaves the last good transcript with commands off, and reports once', async () => {
    const { host, chat } = await mountChat({
      messages: [message('a', 'assistant', [{ type: 'text', text: 'Kept' }, pending('book')])],
    });
    const errors = record(chat, 'ghost-error');
    host.set({ revision: -1 });
    host.set({ revision: -2 });
    await frames();
    expect(errors.map(({ error }) => error.code)).to.deep.equal(['invalid']);
    expect(textIn(chat)).to.include('Kept').and.to.include('nonnegative integer');
    expect(buttonIn(chat, 'Approve')).to.equal(undefined);
    host.set({ revision: 1 });
    await press(chat, 'Approve');
    expect(host.calls).to.have.length(1);
  });

  it("does not show one thread's transcript for another", async () => {
    const { host, chat } = await mountChat({ messages: [message('a', 'assistant', 'Tomatoes')] });
    host.set({ threadId: 'taxes', revision: 0.5 });
    await frames();
    expect(textIn(chat)).not.to.include('Tomatoes');
  });
});

describe('announcements', () => {
  function listen(chat) {
    const heard = [];
    for (const region of all(chat, '[aria-live], [role="status"], [role="log"], [role="alert"]')) {
      const observer = new MutationObserver((changes) =>
        heard.push(
          ...changes
            .flatMap((change) => (change.type === 'characterData' ? [change.target] : [...change.addedNodes]))
            .map((node) => node.textContent)
            .filter(Boolean),
        ),
      );
      observer.observe(region, { subtree: true, childList: true, characterData: true });
    }
    return heard;
  }

  it('are the start and the finished reply, once each, and never tokens or history', async () => {
    const { host, chat } = await mountChat({ messages: history(31, 41) });
    expect(one(chat, '[aria-live]').textContent).to.equal('');
    const heard = listen(chat);
    for (let count = 1; count <= 200; count++) {
      host.stream(`**Sun**${'!'.repeat(count)}`);
      if (count % 10 === 0) await frames(1);
    }
    host.finish();
    await frames();
    host.set({ messages: [...history(1, 30), ...host.messages] });
    await frames();
    host.switchTo('taxes', history(1, 4));
    await frames();
    expect(heard).to.deep.equal(['The assistant is replying.', `Assistant: Sun${'!'.repeat(200)}`]);
  });

  it('do not read the old reply again when a retry fails and leaves it in place', async () => {
    const { host, chat } = await mountChat({ messages: history(1, 2) });
    const heard = listen(chat);
    host.set({ status: 'submitted', messages: history(1, 1) });
    await frames();
    host.set({ status: 'ready', messages: history(1, 2) });
    await frames();
    expect(heard).to.deep.equal(['The assistant is replying.']);
  });

  it('leave out history that arrives after the thread has opened', async () => {
    const { host, chat } = await mountChat();
    const heard = listen(chat);
    host.set({ messages: history(1, 4) });
    await frames();
    expect(heard).to.deep.equal([]);
  });

  it('name a pending request once, and do not repeat the text before it', async () => {
    const { host, chat } = await mountChat({ messages: history(1, 1) });
    const heard = listen(chat);
    const before = { type: 'text', text: 'May I?' };
    for (const step of [
      () => host.stream([before, pending('book')]),
      () => host.finish(),
      () => host.set({ messages: structuredClone(host.messages) }),
      () => host.stream([before, tool('book', 'output'), { type: 'text', text: 'Booked.' }]),
      () => host.finish(),
    ]) {
      step();
      await frames();
    }
    const start = 'The assistant is replying.';
    expect(heard).to.deep.equal([
      start,
      'Approval needed. Allow book to run?',
      'Assistant: May I?',
      start,
      'Assistant: Booked.',
    ]);
  });
});
