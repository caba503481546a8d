import { expect, fixture, html } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import '../../../../elements/workspace/app/define.js';
import { countUpdates, history, mountChat } from '../../support/chat.js';
import { all, buttonIn, centreOf, focused, frames, key, one, press, record, textIn, until } from '../../support/dom.js';
import { createHost, message, pending, tool } from '../../support/host.js';
import { cards, isOpen, mountPanel, openCard, shows, turn, write } from './support.js';

const plan = (content, more = {}) => write({ title: 'Plan', content }, more);
const writing = (content) => [plan(content, { state: 'input-streaming', output: undefined })];
const marked = { type: 'text', text: 'The whole report.', artifact: 'Report' };

describe('ghost-panel', () => {
  it('leaves history closed, opens from a card, and gives the focus back on Escape', async () => {
    const page = await mountPanel(turn('a', [plan('# Sow\n\nBeans first.')]));
    const { chat, panel } = page;
    const toggles = record(panel, 'ghost-panel-toggle');
    await until(() => cards(chat).length);
    expect(panel.offsetWidth).to.equal(0);
    await openCard(page);
    await until(() => one(panel, '[part~=heading]')?.textContent === 'Sow');
    expect(focused()).to.equal(one(panel, '#title'));
    await key('Escape');
    await until(() => !isOpen(panel));
    expect(focused()).to.equal(cards(chat)[0]);
    expect(toggles).to.deep.equal([{ open: true }, { open: false }]);
    await openCard(page);
    await expect(page.row).to.be.accessible();
  });

  it('opens for a stream without taking focus, draws no message for a token, and stays closed once closed', async () => {
    const { host, chat, panel } = await mountPanel();
    chat.focus();
    const box = focused();
    host.stream([tool('write', 'input-streaming', { input: { title: 'Pl' } })]);
    await until(() => one(chat, 'ghost-tool'));
    expect(cards(chat)).to.be.empty;
    host.stream(writing('Beans'));
    await shows(panel, 'Beans');
    await shows(chat, 'Plan Document · Writing…');
    await frames();
    const text = one(panel, '[part~=paragraph]');
    const updates = countUpdates(chat);
    host.stream(writing('Beans and peas'));
    await shows(panel, 'Beans and peas');
    expect(one(panel, '[part~=paragraph]')).to.equal(text);
    expect(updates).not.to.have.any.keys('ghost-chat', 'ghost-message-parts', 'ghost-artifact-card');
    expect(focused()).to.equal(box);

    await press(panel, 'Close');
    host.stream([plan('Beans and peas.')]);
    await until(() => !textIn(chat).includes('Writing…'));
    expect(isOpen(panel)).to.be.false;
  });

  it('has versions with their changes, from the shown branch alone', async () => {
    const first = turn('a', [plan('Beans\n')]);
    const page = await mountPanel([...first, ...turn('b', [plan('Peas\n')])]);
    const { host, panel } = page;
    await openCard(page);
    await shows(panel, 'Version 2 of 2');
    await press(panel, 'Changes');
    const changes = () => ['removed', 'added'].map((part) => one(panel, `[part~=diff-${part}]`)?.textContent).join();
    await until(() => /Beans.*Peas/s.test(changes()));
    host.set({ messages: [...first, ...turn('c', [plan('Leeks\n')])] });
    await until(() => /Beans.*Leeks/s.test(changes()));
    await shows(panel, 'Version 2 of 2');

    await press(panel, 'Previous version');
    page.chat.focus();
    host.stream([plan('Kale\n')]);
    await shows(panel, 'Version 1 of 3 Beans');
  });

  it('follows a page whose title came late into another branch, and keeps the card of an equal fence', async () => {
    const { host, chat, panel } = await mountPanel();
    const fence = (body) => `\`\`\`html\n<head><title>Game</title>${body}\n\`\`\``;
    host.stream('```html\n<head>');
    await shows(panel, '<head>');
    host.stream(fence('one'));
    host.finish();
    await shows(panel, 'one');
    for (const id of ['b', 'c']) {
      host.set({ messages: turn(id, fence('two')) });
      await until(() => one(chat, 'ghost-message-parts') && all(chat, 'ghost-message-parts').at(-1).message.id === id);
      await shows(panel, 'two');
      await until(() => cards(chat).length === 1);
    }
  });

  it('shows source as text in an app that has a renderer for its language', async () => {
    const host = createHost({ messages: turn('a', [write({ title: 'a.csv', content: 'beans,peas' })]) });
    const renderers = { 'code:csv': () => 'A chart' };
    const app = await fixture(
      html`<ghost-app style="width: 760px" artifacts="tool:write" .store=${host.store} .renderers=${renderers}></ghost-app>`,
    );
    const panel = await until(() => one(app, 'ghost-panel'));
    await openCard({ chat: app, panel });
    await shows(panel, 'beans,peas');
    expect(one(panel, 'ghost-code-view')).to.be.undefined;
  });

  it('stays open when the reader leaves the file picker of a custom view', async () => {
    const input = Object.assign(document.createElement('input'), { type: 'file' });
    const page = await mountPanel(turn('a', [plan('Beans')]), { renderers: { 'artifact:markdown': () => input } });
    await openCard(page);
    await until(() => input.checkVisibility());
    input.dispatchEvent(new Event('cancel', { bubbles: true }));
    await page.panel.updateComplete;
    expect(isOpen(page.panel)).to.be.true;
  });

  it('belongs to its thread, and stays while its message scrolls away', async () => {
    const messages = turn('a', [plan('Beans')]);
    const page = await mountPanel(messages);
    const { host, chat, panel } = page;
    await openCard(page);
    host.switchTo('other', turn('a', [plan('Other')]));
    await until(() => !isOpen(panel));
    host.switchTo('garden', [...messages, ...history(1, 200)]);
    await shows(panel, 'Beans');
    chat.thread.scrollToEnd();
    await until(() => !cards(chat).length);
    expect(textIn(panel)).to.contain('Beans');
  });

  it('opens again under the same persist key', async () => {
    const [messages, persist] = [turn('a', [plan('Beans')]), `panel-${Math.random()}`];
    const first = await mountPanel(messages, { persist });
    await openCard(first);
    const { readRecords } = await import('../../../../elements/shared/stored/records.js');
    await until(async () => (await readRecords({ key: persist, threadId: 'garden', name: 'panel' })).length);
    first.row.remove();
    await shows((await mountPanel(messages, { persist })).panel, 'Beans');
  });

  it('keeps an approval card, and drops the document of a call that is denied', async () => {
    const call = pending('write', { title: 'Plan', content: 'Beans' });
    const page = await mountPanel(turn('a', [call]));
    const { host, chat, panel } = page;
    await openCard(page);
    await shows(panel, 'Approval needed');
    await until(() => buttonIn(chat, 'Approve'));
    host.set({ messages: turn('a', [{ ...call, state: 'cancelled', approval: { id: 'x', state: 'denied' } }]) });
    await until(() => !isOpen(panel) && !cards(chat).length);
  });

  it("shows a card in place of its call's line, unless that line has more to tell", async () => {
    const { host, chat } = await mountPanel();
    const hasLine = () => one(chat, 'ghost-tool')?.checkVisibility();
    host.stream([tool('write', 'input-streaming', { input: { title: 'Pl' } })]);
    await until(hasLine);
    host.stream(writing('Beans'));
    await until(() => cards(chat).length && !hasLine());
    host.stream([plan('Beans', { state: 'input', output: undefined })]);
    await until(hasLine);
    host.stream([plan('Beans', { state: 'running', output: undefined })]);
    await until(() => textIn(chat).includes('Writing…') && !hasLine());
    host.stream([plan('Beans', { output: 'Error: the disk is full' })]);
    await until(hasLine);
    host.stream([plan('Beans')]);
    await until(() => cards(chat).length && !hasLine());
  });

  it('keeps a card in sight when its run folds', async () => {
    const steps = [1, 2, 3].map((number) => tool(`step${number}`, 'output'));
    const { chat } = await mountPanel(turn('a', [plan('Beans'), ...steps, { type: 'text', text: 'Done.' }]));
    await until(() => one(chat, '[part~=run]') && cards(chat).length && !one(chat, 'ghost-tool'));
  });

  it('takes the fences of replies, and leaves those of the user and of other languages', async () => {
    const page = await mountPanel([message('u', 'user', '```html\n<i>mine</i>\n```')]);
    const { host, chat, panel } = page;
    host.stream('Here:\n\n```js\nlet kept\n```\n\n```html title="a.html"\n<b>one');
    await shows(panel, '<b>one');
    host.stream('Here:\n\n```js\nlet kept\n```\n\n```html title="a.html"\n<b>one</b>\n```\n\n```html\n<u>two</u>\n```');
    host.finish();
    await until(() => cards(chat).map(textIn).join() === 'a.html Web page,Web page');
    expect(textIn(chat)).to.contain('let kept').and.contain('<i>mine</i>').and.not.contain('<b>');
    await openCard(page, 0);
    await shows(panel, '<b>one</b>');
  });

  it('changes nothing without a panel, and gives the content back when the panel leaves', async () => {
    const alone = await mountChat({ messages: turn('a', [marked]) }, { artifacts: 'tool:write' });
    await shows(alone.chat, 'The whole report.');
    alone.chat.remove();
    const { chat, panel } = await mountPanel(turn('a', [marked]), { artifacts: undefined });
    await until(() => cards(chat).length && !textIn(chat).includes('The whole report.'));
    panel.remove();
    await shows(chat, 'The whole report.');
  });

  it('leaves a part in the transcript when its rule throws', async () => {
    const { host, chat } = await mountPanel([], { artifacts: { 'data:chart': ({ part }) => part.data.no.title } });
    const errors = record(chat, 'ghost-error');
    host.stream([{ type: 'data', name: 'chart', data: {} }]);
    await shows(chat, 'chart');
    expect(errors).to.have.length(1);
  });

  it('is in an app with no configuration, which gives way to a panel of the page', async () => {
    const host = createHost({ messages: turn('a', 'Hello.') });
    const app: any = await fixture(html`<ghost-app style="width: 760px" .store=${host.store}></ghost-app>`);
    await shows(app, 'Hello.');
    expect(one(app, 'ghost-panel')).to.be.undefined;
    host.stream([marked]);
    await shows(await until(() => one(app, 'ghost-panel')), 'The whole report.');
    const own = app.appendChild(Object.assign(document.createElement('ghost-panel'), { slot: 'panel' }));
    await until(() => own.show() && isOpen(own));
    expect(all(app, 'ghost-panel').filter(isOpen)).to.deep.equal([own]);
  });

  it('is resized by keyboard and pointer, within limits', async () => {
    const page = await mountPanel(turn('a', [plan('Beans')]));
    const { panel } = page;
    await openCard(page);
    const handle = one(panel, '[role=separator]');
    handle.focus();
    await key('ArrowLeft');
    await until(() => panel.offsetWidth === 412);
    await key('End');
    await until(() => panel.offsetWidth === 440);
    const [x, y] = centreOf(handle);
    await sendMouse({ type: 'move', position: [x, y] });
    await sendMouse({ type: 'down' });
    await sendMouse({ type: 'move', position: [x + 100, y] });
    await sendMouse({ type: 'up' });
    await until(() => panel.offsetWidth === 340 && handle.getAttribute('aria-valuenow') === '45');

    page.row.dir = 'rtl';
    await until(() => handle.getBoundingClientRect().right === panel.getBoundingClientRect().right);
    handle.focus();
    await key('ArrowRight');
    await until(() => panel.offsetWidth === 372);
  });

  it('leads from an old artifact to the approval behind it', async () => {
    const page = await mountPanel(
      turn('a', [plan('Beans'), { type: 'text', text: 'A line.\n\n'.repeat(40) }]),
      {},
      360,
    );
    const { host, chat, panel } = page;
    await openCard(page);
    host.stream([pending('send')]);
    await press(panel, 'Back to the chat');
    await until(() => buttonIn(chat, 'Approve')?.getBoundingClientRect().bottom < chat.getBoundingClientRect().bottom);
  });

  it('covers a narrow chat only when asked, and tells of an approval behind it', async () => {
    const page = await mountPanel([], {}, 360);
    const { host, chat, panel } = page;
    host.stream([plan('Beans')]);
    await until(() => cards(chat).length);
    await frames();
    expect(isOpen(panel)).to.be.false;
    await openCard(page);
    expect(one(panel, 'dialog').matches(':modal')).to.be.true;
    host.stream([plan('Beans'), pending('send')]);
    await until(() => one(panel, '[role=alert]')?.textContent.includes('Approval needed'));
    await press(panel, 'Back to the chat');
    await until(() => !isOpen(panel) && focused() === cards(chat)[0]);

    page.row.style.width = '760px';
    await openCard(page);
    await until(() => one(panel, '[role=separator]'));
    chat.focus();
    page.row.style.width = '360px';
    await until(() => !isOpen(panel));
  });
});
