import { expect, html } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { all, buttonIn, click, focused, key, one, press, record, textIn, type, until } from '../../support/dom.js';
import { choose, createStorage, enter, mountApp, offline, setOver, shows, startChat, titles } from './support.js';

/** A storage that holds a chat for each text, from an earlier visit. */
async function storageWith(...texts) {
  const server = createStorage();
  const app = await mountApp(setOver({ storage: server.storage }));
  for (const text of texts) await startChat(app, text);
  const isSaved = ({ texts, claim }) => texts.length === 2 && !claim;
  await until(() => [...server.stored.values()].filter(isSaved).length === texts.length);
  app.parentElement.remove();
  return server;
}

describe('<ghost-app>', () => {
  it("has the chat's properties, slots, events and renderers in the light DOM", async () => {
    const renderers = { text: ({ part }) => html`<mark>${part.text}</mark>` };
    const app = await mountApp(setOver(), { greeting: 'Ahoy', renderers });
    app.insertAdjacentHTML('beforeend', '<p slot="footer">Small print</p><aside slot="panel">Beside</aside>');
    await until(() => /Ahoy.*Small print Beside/.test(textIn(app)));
    const sends = record(app, 'ghost-send');
    app.focus();
    await enter('Hi');
    await until(() => [...app.querySelectorAll('mark')].map(textIn).join() === 'Hi,Echo Hi');
    expect(sends.map(({ text }) => text)).to.deep.equal(['Hi']);
    const [panel, composer] = [app.querySelector('aside'), app.composer].map((box) => box.getBoundingClientRect());
    expect(panel.left).to.be.at.least(composer.right);
    await expect(app).to.be.accessible();
  });

  it('gives a mouse the composer after a pick, leaves a keyboard in the list, and can be vetoed', async () => {
    const app = await mountApp(setOver());
    for (const text of ['one', 'two']) await startChat(app, text);
    await press(app, 'one');
    await until(() => focused().ariaLabel === 'Message');
    await type('unsent');
    buttonIn(app, 'two').focus();
    await key('Enter');
    await shows(app, 'Echo two');
    expect(textIn(focused())).to.equal('two');
    await until(() => one(buttonIn(app, 'one').parentElement, '[aria-label="Unsent draft"]'));
    app.addEventListener('ghost-thread-select', (event) => event.preventDefault());
    await press(app, 'one');
    expect(textIn(one(app, '[aria-current]'))).to.equal('two');
  });

  it('collapses its sidebar and brings it back, with focus on the button that undoes it', async () => {
    const app = await mountApp(setOver());
    await press(app, 'Hide chats');
    await until(() => focused().ariaLabel === 'Show chats');
    expect([app.collapsed, one(app, 'nav').offsetWidth]).to.deep.equal([true, 0]);
    await key('Enter');
    await until(() => focused().ariaLabel === 'Hide chats');
    expect(one(app, 'nav').offsetWidth).to.equal(260);
  });

  it('has a modal drawer when narrow, which a pick, Escape, the backdrop and more room close', async () => {
    const app = await mountApp(setOver(), {}, 360);
    for (const text of ['one', 'two']) await startChat(app, text);
    const closers = [
      async () => {
        await choose(app, 'two', 'Rename');
        await key('Escape');
        await press(app, 'one');
      },
      () => key('Escape'),
      () => sendMouse({ type: 'click', position: [350, 300] }),
      () => (app.style.width = '760px'),
    ];
    for (const close of closers) {
      await press(app, 'Show chats');
      await until(() => one(app, 'dialog:modal'));
      await close();
      await until(() => !one(app, 'dialog:modal'));
    }
    await shows(app, 'Echo one');
    await until(() => one(app, 'nav').offsetWidth === 260);
  });

  it('says that a command failed, and keeps what was typed', async () => {
    const { storage, before } = await storageWith('one');
    const app = await mountApp(setOver({ storage }), { feedback: true });
    const errors = record(app, 'ghost-error');
    const alertIn = (root) => until(() => one(root, '[role="alert"]')).then(textIn);
    await press(app, 'one');
    await shows(app, 'Echo one');
    before.save = before.remove = offline;
    await choose(app, 'one', 'Rename');
    await enter('Uno');
    expect(await alertIn(one(app, 'nav'))).to.equal('You are offline. That did not go through.');
    await until(() => focused().value === 'Uno');
    await key('Escape');
    await key('Delete');
    await press(await until(() => one(app, '[role="alertdialog"]')), 'Delete');
    await press(app, 'Good reply');
    expect(await alertIn(app.thread)).to.include('That did not go through.');
    await until(() => errors.length === 3);
    expect([titles(app), all(app, '[aria-pressed="true"]')]).to.deep.equal([['one'], []]);
  });

  it('says before a deletion that a server which cannot delete keeps its copy', async () => {
    const threads = setOver();
    const supports = { ...threads.getSnapshot().supports, serverKeepsRemoved: true };
    const copies = new WeakMap();
    function getSnapshot() {
      const snapshot = threads.getSnapshot();
      return copies.get(snapshot) ?? copies.set(snapshot, { ...snapshot, supports }).get(snapshot);
    }
    const app = await mountApp({ ...threads, getSnapshot });
    await startChat(app, 'one');
    await choose(app, 'one', 'Delete');
    expect(textIn(await until(() => one(app, '[role="alertdialog"]')))).to.include('The server keeps its copy.');
  });

  it('shows a picked chat as loading, and then why it did not load, with a way to try again', async () => {
    const { storage, before } = await storageWith('one');
    const app = await mountApp(setOver({ storage }));
    await startChat(app, 'two');
    const { promise, resolve } = Promise.withResolvers();
    before.load = () => promise.then(offline);
    await press(app, 'one');
    await until(() => !textIn(app.thread).includes('two'));
    expect(textIn(app)).not.to.include('How can I help?');
    resolve(undefined);
    await shows(app, 'You are offline.');
    before.load = undefined;
    await click(one(app.thread, '.notice button'));
    await shows(app, 'Echo one');
  });

  it('loads more of a long list as it scrolls, offers a failed page again, and searches all of it', async () => {
    const { storage, stored, before } = createStorage();
    for (let id = 0; id < 300; id++)
      stored.set(`t${id}`, { id: `t${id}`, title: `Chat ${id}`, texts: [], pinned: false, updatedAt: 1000 - id });
    const app = await mountApp(setOver({ storage }));
    const list = one(app, '[part="list"]');
    const scrollUntil = (condition) => until(() => ((list.scrollTop = 1e6), condition()));
    await until(() => titles(app).length);
    expect(app.threads.getSnapshot().list.items.length).to.be.below(300);
    before.list = offline;
    await scrollUntil(() => one(list, '.notice'));
    before.list = undefined;
    list.scrollTop = 1e6;
    await press(list, 'Retry');
    await scrollUntil(() => titles(app).includes('Chat 299'));
    await click(one(app, '[type="search"]'));
    await type('123');
    await until(() => textIn(one(one(app, 'nav'), '[role="status"]')) === '1 chat found');
    expect(titles(app)).to.deep.equal(['Chat 123']);
  });

  it("shows nothing of one user's threads once it is given another's", async () => {
    const app = await mountApp(setOver());
    await startChat(app, 'secret');
    app.threads = setOver();
    await until(() => textIn(app).includes('No chats yet'));
    await until(() => !textIn(app).includes('secret'));
  });
});
