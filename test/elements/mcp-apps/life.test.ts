import { expect } from '@open-wc/testing';
import { mcpApps } from '../../../src/mcp-apps/index.js';
import { history, viewOf } from '../support/chat.js';
import { all, buttonIn, frames, one, textIn, until } from '../support/dom.js';
import { message, tool } from '../support/host.js';
import { counterCall, eventually, finishedCall, mountApps, openApp, question, SANDBOXES } from './support.js';

const heardUpTo = (app, last) =>
  eventually(
    () => app('heard'),
    (heard) => heard.at(-1)?.[0] === last,
  );
const reply = (parts, id = 'reply', more = {}) => message(id, 'assistant', parts, more);

describe('an MCP App in a conversation', () => {
  for (const streams of [false, true]) {
    it(`opens when its reply ${streams ? 'streams' : 'arrives whole'}, but not when the thread is opened again`, async () => {
      const { host, chat, ready, frame } = await mountApps();
      const call = finishedCall();
      await until(() => chat.thread.controls);
      host.set({ status: 'submitted' });
      await until(() => buttonIn(chat, 'Stop'));
      await frames(3);
      if (streams) await (host.stream([call]), ready());
      const messages = [question, reply([call])];
      host.set({ status: 'ready', messages });
      await until(() => !buttonIn(chat, 'Stop'));
      await ready();
      host.switchTo('other');
      await until(() => !frame());
      host.switchTo('garden', messages);
      await until(() => buttonIn(chat, 'Open app'));
      await frames(5);
      expect([!!frame(), !!buttonIn(chat, 'Open app')]).to.eql([false, true]);
    });
  }

  it('opens in a finished step of a run, and stays open while the run folds and scrolls away', async () => {
    const { host, chat, ready, frame, sent, app } = await mountApps();
    const steps = [1, 2, 3, 4].map((step) => reply([tool(`step${step}`, 'output')], `step${step}`));
    const run = [question, steps[0], reply([finishedCall()])];
    host.set({ status: 'streaming', messages: run });
    await ready();
    const first = frame();
    host.set({ status: 'ready', messages: [...run, ...steps.slice(1), reply('Done.', 'answer')] });
    await until(() => textIn(chat).includes('Done.'));
    host.set({ messages: [...host.messages, ...history(1, 300)] });
    await until(() => chat.thread.scrollToMessage('m300') || textIn(chat).includes('End of 300'));
    await frames(5);
    chat.thread.scrollToMessage('q');
    await until(() => frame()?.offsetHeight);
    expect([frame() === first, sent]).to.eql([true, ['ui://counter']]);
    expect(await heardUpTo(app, 'result')).to.have.length(2);
  });

  it('is not left showing a call that a retry or another version has replaced under the same ID', async () => {
    const { host, chat, app, frame, ready } = await openApp();
    await heardUpTo(app, 'result');
    const first = frame();
    host.stream([counterCall('running', { input: { by: 5 } })]);
    await until(() => frame() && frame() !== first);
    await ready();
    expect(await heardUpTo(app, 'input')).to.eql([['input', { by: 5 }]]);
    host.stream([counterCall('output', { input: { by: 5 }, output: { count: 5 } })]);
    await heardUpTo(app, 'result');
    host.finish();
    await until(() => viewOf(chat, 'reply').message.status === 'complete');
    host.set({ messages: [question, reply([finishedCall()])] });
    await until(() => !frame() && buttonIn(chat, 'Open app'));
  });

  it('is told of a lost call when its run ends, and still gets a late result', async () => {
    const { host, app } = await openApp({}, counterCall('input'));
    await app('grow', 200);
    expect(await heardUpTo(app, 'input')).to.have.length(1);
    host.finish();
    await heardUpTo(app, 'cancelled');
    host.set({ messages: [question, reply([finishedCall()])] });
    expect((await heardUpTo(app, 'result')).map(([kind]) => kind)).to.eql(['input', 'cancelled', 'result']);
  });

  it('stays open under new renderers, and obeys their policy and client', async () => {
    const { chat, app, frame, client, sent } = await openApp({ policy: () => 'deny' });
    const first = frame();
    const read = [];
    const renewed = { ...client, readResource: async ({ uri }) => (read.push(uri), { contents: [] }) };
    chat.renderers = { tool: mcpApps({ sandboxUrl: SANDBOXES['another origin'], client: renewed }) };
    await eventually(
      () => app('read', 'ui://counter'),
      () => read.length,
    );
    expect([frame() === first, sent]).to.eql([true, ['ui://counter']]);
  });

  it('has details that open apart from those of another app', async () => {
    const { host, chat } = await mountApps();
    host.stream([finishedCall(), { ...finishedCall(), toolCallId: 'second' }]);
    await until(() => all(chat, 'iframe').length === 2);
    const [first, second] = all(chat, 'ghost-mcp-app');
    (await until(() => one(first, '[part~=summary]'))).click();
    await until(() => one(first, 'ghost-value'));
    await frames(2);
    expect(!!one(second, 'ghost-value')).to.equal(false);
  });

  it('hides a page that is not the sandbox, and soon says that it could not be opened', async () => {
    const { host, chat, frame } = await mountApps({ sandboxUrl: '/missing.html' });
    host.stream([finishedCall()]);
    expect(getComputedStyle(await until(frame)).opacity).to.equal('0');
    await until(() => textIn(chat).includes('The app could not be opened.'));
  });
});
