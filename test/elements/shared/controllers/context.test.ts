import { defineCE, expect, fixture, html } from '@open-wc/testing';
import { LitElement } from 'lit';
import { ChatAdapterController, ChatRuntimeController, provideChatRuntime } from '../../../../src/index.js';
import { countUpdates, history } from '../../support/chat.js';
import { buttonIn, frames, key, one, textIn, type, until } from '../../support/dom.js';
import { createHost, message, on, pending } from '../../support/host.js';

async function sendFrom(composer, text) {
  await frames();
  composer.focus();
  await type(text);
  await key('Enter');
}

const codeOf = (promise) =>
  promise.then(
    () => 'sent',
    ({ code }) => code,
  );

describe('providers', () => {
  it('give a store to a thread and a composer', async () => {
    const host = createHost({ messages: history(1, 2) });
    const root = await fixture(
      html`<ghost-provider .store=${host.store}><ghost-thread></ghost-thread><ghost-composer></ghost-composer></ghost-provider>`,
    );
    await sendFrom(root.lastElementChild, 'Hi');
    expect(textIn(root)).to.include('Message number 1.');
    expect(host.calls.map(({ text }) => text)).to.deep.equal(['Hi']);
  });

  it('take a snapshot as a value, and update only the consumers whose slice changed', async () => {
    const host = createHost();
    host.stream('One');
    const root: any = await fixture(
      html`<ghost-provider .value=${host.store.getSnapshot()}><ghost-chat></ghost-chat></ghost-provider>`,
    );
    await frames(5);
    const counts = countUpdates(root.firstElementChild);
    host.stream('One two');
    root.value = host.store.getSnapshot();
    await frames();
    expect(textIn(root)).to.include('One two');
    expect(counts).not.to.have.any.keys('ghost-chat', 'ghost-composer');
  });

  it('can be defined after their consumers', async () => {
    const host = createHost();
    const root = await fixture(html`<late-provider><ghost-composer></ghost-composer></late-provider>`);
    await frames();
    customElements.define(
      'late-provider',
      class extends customElements.get('ghost-provider') {
        store = host.store;
      },
    );
    await sendFrom(root.firstElementChild, 'Hi');
    expect(host.calls).to.have.length(1);
  });

  it('can be attached to an element that is already in the page', async () => {
    const host = createHost();
    const root: any = await fixture(html`<div><ghost-composer></ghost-composer></div>`);
    await frames();
    provideChatRuntime(root, host.store);
    await sendFrom(root.firstElementChild, 'Hi');
    expect(host.calls).to.have.length(1);
  });

  it('are forgotten by a consumer that moves', async () => {
    const [garden, taxes] = [createHost(), createHost({ threadId: 'taxes' })];
    const root = await fixture(
      html`<div><ghost-provider .store=${garden.store}><ghost-composer></ghost-composer></ghost-provider><ghost-provider .store=${taxes.store}></ghost-provider></div>`,
    );
    const composer = root.querySelector('ghost-composer');
    await frames();
    root.lastElementChild.append(composer);
    await sendFrom(composer, 'Second');
    root.append(composer);
    await sendFrom(composer, 'Nowhere');
    expect([garden.calls, taxes.calls.map(({ text }) => text)]).to.deep.equal([[], ['Second']]);
    expect([garden.listeners.size, taxes.listeners.size]).to.deep.equal([0, 0]);
  });
});

describe('ChatRuntimeController', () => {
  it('updates its host only when the selected slice changes', async () => {
    const host = createHost();
    const rendered = [];
    const tag = defineCE(
      class extends LitElement {
        count = new ChatRuntimeController(this, ({ messages }) => messages.length, { store: () => host.store });
        render = () => void rendered.push(this.count.value);
      },
    );
    await fixture(`<${tag}></${tag}>`);
    for (const text of ['One', 'One two', 'One two three']) {
      host.stream(text);
      await frames(1);
    }
    expect(rendered).to.deep.equal([0, 1]);
  });
});

describe('ChatAdapterController', () => {
  const createAdapter = (sent) => ({
    getSnapshot: (notes, { identity }) => ({
      identity,
      messages: notes.map((note) => message(note, 'user', note)),
      controller: { status: 'ready', send: ({ text }) => sent.push([notes.length, text]) },
      capabilities: { send: on },
    }),
  });

  async function mount(sent) {
    const tag = defineCE(
      class extends LitElement {
        static properties = { adapter: {}, notes: {} };
        declare adapter;
        declare notes;
        chat = new ChatAdapterController(this, () => ({
          adapter: this.adapter,
          binding: this.notes,
          options: { identity: { threadId: 'notes', revision: 0 } },
        }));
        render = () => html`<ghost-provider .value=${this.chat.value}><ghost-thread></ghost-thread></ghost-provider>`;
      },
    );
    const element: any = Object.assign(document.createElement(tag), { adapter: createAdapter(sent), notes: ['First'] });
    (await fixture(html`<div></div>`)).append(element);
    await frames();
    return element;
  }

  it('projects the binding, and a captured command uses the latest one', async () => {
    const sent = [];
    const element = await mount(sent);
    const { send } = element.chat.value.controller;
    element.notes = ['First', 'Second'];
    await until(() => textIn(element).includes('Second'));
    await send({ text: 'Hi' });
    expect(sent).to.deep.equal([[2, 'Hi']]);
  });

  it('ends its binding when the adapter is replaced, even before the update', async () => {
    const sent = [];
    const element = await mount(sent);
    const { send } = element.chat.value.controller;
    element.adapter = createAdapter(sent);
    expect(await codeOf(send({ text: 'Old' }))).to.equal('stale');
    await element.updateComplete;
    expect(await codeOf(element.chat.value.controller.send({ text: 'New' }))).to.equal('sent');
    expect(sent).to.deep.equal([[1, 'New']]);
  });

  it('ends its binding on disconnect, and makes a new one on return', async () => {
    const element = await mount([]);
    const { send } = element.chat.value.controller;
    const parent = element.parentNode;
    element.remove();
    expect(await codeOf(send({ text: 'Gone' }))).to.equal('stale');
    parent.append(element);
    await element.updateComplete;
    expect(await codeOf(send({ text: 'Old' }))).to.equal('stale');
    expect(await codeOf(element.chat.value.controller.send({ text: 'New' }))).to.equal('sent');
  });
});

describe('removing a chat', () => {
  it('leaves no subscription, and lets the elements be collected', async () => {
    const host = createHost({ messages: [...history(1, 4), message('a', 'assistant', [pending('book')])] });
    const provider = await fixture(html`<ghost-provider .store=${host.store}></ghost-provider>`);
    const removed = [];
    async function cycle(round) {
      const chat = provider.appendChild(document.createElement('ghost-chat'));
      chat.renderers = { text: () => 'Custom' };
      if (round % 3) host.stream(`Round ${round}`);
      await frames(1 + (round % 2));
      if (round === 1) expect(buttonIn(chat, 'Approve')).to.exist;
      removed.push(new WeakRef(chat), new WeakRef(one(chat, 'ghost-thread')));
      chat.remove();
    }
    for (let round = 0; round < 100; round++) await cycle(round);
    await frames();
    expect(host.listeners.size).to.equal(0);

    // Only Chromium can be told to collect. It may hold the last elements that it laid out.
    const { gc } = globalThis as any;
    if (!gc) return;
    for (let pass = 0; pass < 3; pass++) await gc({ type: 'major', execution: 'async' });
    expect(removed.filter((reference) => reference.deref()).length).to.be.at.most(2);
  });
});
