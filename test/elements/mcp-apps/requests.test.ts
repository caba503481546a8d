import { expect } from '@open-wc/testing';
import { buttonIn, one, press, textIn, until } from '../support/dom.js';
import { deferred } from '../support/host.js';
import { openApp } from './support.js';

const asked = (chat) => until(() => one(chat, '.question') && textIn(one(chat, '.question')));
const toolCalls = (sent) => sent.filter((request) => request.name);

describe('a request of an MCP App', () => {
  it('to run a tool waits for the reader, who sees all of it', async () => {
    const { chat, app, sent } = await openApp();
    const denied = app('call', 'increase', { by: 7, note: 'a\u202eb' });
    expect(await asked(chat)).to.match(/wants to run increase.*by\s*7.*U\+202E/s);
    await press(chat, 'Don’t allow');
    expect((await denied).failed).to.contain('denied');
    expect(toolCalls(sent)).to.deep.equal([]);

    const allowed = app('call', 'increase', { by: 2 });
    await press(chat, 'Allow');
    expect(await allowed).to.deep.equal({ count: 2 });
    expect(toolCalls(sent)).to.deep.equal([{ name: 'increase', arguments: { by: 2 } }]);
  });

  it('cannot be allowed the moment it replaces another', async () => {
    const { chat, app, sent } = await openApp();
    const first = app('call', 'increase', { by: 1 });
    await asked(chat);
    void app('call', 'show_counter', { by: 99 });
    await until(() => one(chat, 'ghost-mcp-app').permissions.waiting.length === 2);
    await until(() => !buttonIn(chat, 'Allow').ariaDisabled);
    buttonIn(chat, 'Allow').click();
    await one(chat, 'ghost-mcp-app').updateComplete;
    buttonIn(chat, 'Allow').click();
    await first;
    expect(await asked(chat)).to.contain('99');
    expect(toolCalls(sent)).to.have.length(1);
  });

  it('can be allowed for one tool while the app is open', async () => {
    const { chat, app } = await openApp();
    void app('call', 'increase', { by: 1 });
    await press(chat, 'Allow while open');
    expect(await app('call', 'increase', { by: 3 })).to.deep.equal({ count: 3 });
    void app('call', 'show_counter', { by: 1 });
    expect(await asked(chat)).to.contain('show_counter');
  });

  it('is refused for a tool that is not meant for apps, a link that is no web address, or more than can be read', async () => {
    const { app, sent } = await openApp({ policy: ({ type }) => (type === 'message' ? 'ask' : 'allow') });
    expect((await app('call', 'reset', { by: 1 })).failed).to.contain('no tool reset');
    expect((await app('link', 'javascript:void 0')).failed).to.contain('web or mail');
    expect((await app('say', 'word '.repeat(10_000))).failed).to.contain('too long');
    expect(toolCalls(sent)).to.deep.equal([]);
  });

  it('follows the host’s policy', async () => {
    const policy = (request, call) =>
      request.arguments?.by < 5 && call.toolName === 'show_counter' ? 'allow' : 'deny';
    const { app } = await openApp({ policy });
    expect(await app('call', 'increase', { by: 4 })).to.deep.equal({ count: 4 });
    expect((await app('call', 'increase', { by: 5 })).failed).to.contain('denied');
  });

  it('to open a link, send a message or read a resource asks first', async () => {
    const { chat, host, app } = await openApp();
    host.finish();
    const link = app('link', `${location.origin}/backend/files/link`);
    expect(await asked(chat)).to.contain(`${location.origin}/backend/files/link`);
    await press(chat, 'Don’t allow');
    expect((await link).failed).to.contain('denied');

    const notes = app('read', 'notes://today');
    await press(chat, 'Allow');
    expect(await notes).to.equal('Private');

    const said = app('say', 'Count again');
    expect(await asked(chat)).to.contain('Count again');
    expect(host.calls).to.deep.equal([]);
    await press(chat, 'Allow');
    expect(await said).to.deep.equal({ isError: false });
    expect(host.calls.map(({ name, text, threadId }) => [name, text, threadId])).to.deep.equal([
      ['send', 'Count again', 'garden'],
    ]);
  });

  it('to send a message fails, for the app and on screen, while the chat cannot send', async () => {
    const { chat, app } = await openApp({ policy: () => 'allow' });
    expect(await app('say', 'Now')).to.deep.equal({ isError: true });
    await until(() => textIn(chat).includes('not sent'));
  });

  it('is refused once the thread has changed, and the app is torn down', async () => {
    const verdict = deferred();
    let wasAsked = false;
    const policy = ({ arguments: input }) => (input.by === 1 ? ((wasAsked = true), verdict.promise) : 'allow');
    const { host, app, onTeardown, sent, frame } = await openApp({ policy });
    const duringTeardown = onTeardown('call', 'increase', { by: 2 });
    void app('call', 'increase', { by: 1 });
    await until(() => wasAsked);
    host.switchTo('other');
    verdict.resolve('allow');
    expect((await duringTeardown).failed).to.contain('closed');
    await until(() => !frame());
    expect(toolCalls(sent)).to.deep.equal([]);
  });
});
