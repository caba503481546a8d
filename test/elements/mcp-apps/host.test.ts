import { expect } from '@open-wc/testing';
import { buttonIn, click, focused, frames, key, one, press, record, textIn, until } from '../support/dom.js';
import { message, pending, tool } from '../support/host.js';
import { counterCall, eventually, finishedCall, mountApps, openApp, question } from './support.js';

const heardUpTo = (app, last) =>
  eventually(
    () => app('heard'),
    (heard) => heard.at(-1)?.[0] === last,
  );

describe('an MCP App', () => {
  it('gets the input as it streams, then the whole input and the result, once each', async () => {
    const { host, app, chat } = await openApp({}, counterCall('input-streaming', { input: {} }));
    await heardUpTo(app, 'partial');
    host.stream([counterCall('running')]);
    await heardUpTo(app, 'input');
    host.stream([finishedCall(), { type: 'text', text: 'Here.' }]);
    host.finish();
    await until(() => textIn(chat).includes('Here.'));
    const heard = await heardUpTo(app, 'result');
    expect(heard[0]).to.deep.equal(['partial', {}]);
    expect(heard.filter(([kind]) => kind !== 'partial')).to.deep.equal([
      ['input', { by: 1 }],
      ['result', { count: 1 }],
    ]);
  });

  for (const [state, more, told] of [
    ['cancelled', {}, ['cancelled']],
    ['error', { error: 'No' }, ['result', 'error']],
    ['output', { output: '{"count":4}' }, ['result', { count: 4 }]],
  ] as const) {
    it(`is told of a call that ends as ${state}`, async () => {
      const { host, app } = await openApp({}, counterCall('running'));
      host.stream([counterCall(state, more)]);
      expect((await heardUpTo(app, told[0])).at(-1)).to.deep.equal(told);
    });
  }

  it('that can reach the network gets no input while the call may yet need an approval', async () => {
    const { host, app } = await openApp({}, counterCall('running', {}, 'ui://online'));
    await app('read', 'ui://counter');
    expect(await app('heard')).to.deep.equal([]);
    host.stream([finishedCall('ui://online')]);
    expect(await heardUpTo(app, 'result')).to.have.length(2);
  });

  it('leaves an approval to the card, and a call with no app to the default view', async () => {
    const { host, chat, sent } = await mountApps();
    host.stream([tool('search', 'output'), { ...counterCall('approval'), approval: pending('x').approval }]);
    await until(() => buttonIn(chat, 'Approve'));
    expect([one(chat, 'ghost-mcp-app'), sent]).to.deep.equal([undefined, []]);
  });

  it('in history fetches and runs nothing until the reader opens it', async () => {
    const { chat, sent, frame, ready, app } = await mountApps({}, [
      question,
      message('a', 'assistant', [finishedCall()]),
    ]);
    (await until(() => buttonIn(chat, 'Open app'))).focus();
    await frames(5);
    expect([sent, frame()]).to.deep.equal([[], undefined]);
    await key('Enter');
    await ready();
    expect(await heardUpTo(app, 'result')).to.have.length(2);
    expect(focused()?.localName).to.equal('iframe');
  });

  it('says that it could not be read, and can be opened again', async () => {
    const { host, chat } = await mountApps();
    const errors = record(chat, 'ghost-error');
    host.stream([finishedCall('ui://missing')]);
    await until(() => textIn(chat).includes('The app could not be opened.'));
    await press(chat, 'Open app');
    await until(() => errors.length === 2);
  });

  it('sets its height up to a limit, and follows the page’s theme', async () => {
    const { chat, app, frame } = await openApp();
    await until(() => frame().clientHeight === 90);
    await app('grow', 5000);
    await until(() => frame().clientHeight === 800);
    const before = await app('context');
    expect([before.theme, before.containerDimensions.width]).to.deep.equal(['light', frame().clientWidth]);
    chat.style.colorScheme = 'dark';
    const after = await eventually(
      () => app('context'),
      ({ theme }) => theme === 'dark',
    );
    expect(after.styles.variables['--color-text-primary']).to.equal('rgb(236, 236, 238)');
  });

  it('fills the screen only on a click of its own, keeps its state, and makes way for a sub-agent’s approval', async () => {
    // Firefox's driver cannot click inside a frame of another site.
    const { host, chat, app, frame } = await openApp({ sandboxUrl: '/mcp-sandbox.html' });
    await until(() => frame().clientHeight === 90);
    expect(await app('mode', 'fullscreen')).to.deep.equal({ mode: 'inline' });
    const isFull = () => one(chat, 'dialog').matches(':modal');
    await click(frame());
    await until(isFull);
    await press(chat, 'Leave full screen');
    await until(() => !isFull() && frame().clientHeight === 90);
    await click(frame());
    await until(isFull);
    const task = tool('task', 'running', { messages: [message('inner', 'assistant', [pending('delete_file')])] });
    host.stream([finishedCall(), task]);
    await until(() => !isFull());
    expect(await app('heard')).to.have.length(2);
  });

  it('can close itself', async () => {
    const { chat, app, frame } = await openApp();
    void app('close');
    await until(() => !frame() && buttonIn(chat, 'Open app'));
  });
});
