import { expect, fixture, html } from '@open-wc/testing';
import { executeServerCommand } from '@web/test-runner-commands';
import { forgetViewState } from '../../elements/shared/stored/records.js';
import { createId } from '../../runtime/id.js';
import { createLocalRuntime } from '../../src/adapters/local/index.js';
import '../../src/index.js';
import { all, buttons, isOff, one, until } from './support/dom.js';
import { isChromium } from './support/engine.js';
import { deferred, pending, tool } from './support/host.js';

const TURNS = Number(process.env.TURNS || 60);
const SEED = 7;
const OPEN_THREADS = 3;
/** A thread is closed after this many messages from the user, so that what is on screen stays bounded. */
const THREAD_LENGTH = 5;
const ENDINGS = ['finish', 'stop', 'fail', 'drop', 'approve', 'deny'];

/** Returns a function that gives a whole number below its argument. */
function seeded(seed) {
  return (bound) => (seed = (seed * 48271) % 2147483647) % bound;
}

/** A conversation whose replies pause half way, with what the reader `did` in it and what its backend `heard`. */
function createConversation(id) {
  const conversation: any = { id, draft: '', sent: 0, did: [], heard: [], subscriptions: 0 };
  const runtime = createLocalRuntime({
    threadId: id,
    async *run({ prompt, decisions, signal }) {
      const call = `deploy_${conversation.sent}`;
      if (decisions.length) {
        conversation.heard.push(...decisions.map(({ approved }) => (approved ? 'approve' : 'deny')));
        yield decisions[0].approved ? tool(call, 'output', { output: id }) : `Not done in ${id}.`;
        return;
      }
      conversation.heard.push(prompt);
      const pause = (conversation.pause = deferred());
      signal.onabort = () => {
        if (conversation.pause === pause) conversation.heard.push('stop');
        pause.resolve('stop');
      };
      yield `A reply in **${id}**:\n\n- one`;
      const ending = await pause.promise;
      if (ending === 'fail') throw new Error(`The backend of ${id} failed.`);
      if (ending === 'drop') throw Object.assign(new Error('The line dropped.'), { code: 'disconnected' });
      yield `\n- two, in ${id}`;
      if (ending === 'approve' || ending === 'deny') yield pending(call, { thread: id });
    },
  });
  const subscribe = (listener) => {
    const unsubscribe = runtime.subscribe(listener);
    conversation.subscriptions++;
    return () => {
      conversation.subscriptions--;
      unsubscribe();
    };
  };
  return Object.assign(conversation, { store: { ...runtime, subscribe } });
}

const statusOf = ({ store }) => store.getSnapshot().controller.status;
const liveButton = (chat, name) => until(() => buttons(chat, name).find((button) => !isOff(button)), `a live ${name}`);

/** Waits until the chat has drawn the conversation as it stands, and checks that it shows nothing else. */
async function expectShown(chat, conversation) {
  const { messages } = conversation.store.getSnapshot();
  await chat.updateComplete;
  await until(() => all(chat, 'ghost-message').at(-1)?.message === messages.at(-1), `the end of ${conversation.id}`);
  expect(all(chat, 'ghost-message, article.plain')).to.have.length(messages.length);
  const text = all(chat, '*').flatMap(({ childNodes }) => [...childNodes].map((node) => node.nodeValue ?? ''));
  const others = (text.join(' ').match(/thread-\d+/g) ?? []).filter((id) => id !== conversation.id);
  expect(others, `other threads in ${conversation.id}`).to.eql([]);
  expect(one(chat, 'textarea').value, `the draft of ${conversation.id}`).to.equal(conversation.draft);
}

function typeInto(chat, conversation, text) {
  const box = one(chat, 'textarea');
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
  document.execCommand('insertText', false, text);
  conversation.draft += text;
}

async function sendDraft(chat, conversation) {
  conversation.did.push(conversation.draft);
  conversation.draft = '';
  conversation.sent++;
  (await liveButton(chat, 'Send')).click();
  await until(() => statusOf(conversation) === 'streaming');
}

async function endReply(chat, conversation, ending) {
  const { pause } = conversation;
  if (ending !== 'stop') {
    conversation.pause = undefined;
    pause.resolve(ending);
  }
  const name = { stop: 'Stop', approve: 'Approve', deny: 'Deny' }[ending];
  if (name) {
    const control = await liveButton(chat, name);
    conversation.did.push(ending);
    control.click();
    if (ending !== 'stop') control.click();
  }
  await until(() => conversation.heard.length >= conversation.did.length, `${ending} to be heard`);
  await until(
    () => statusOf(conversation) === (/fail|drop/.test(ending) ? 'error' : 'ready'),
    `the status after ${ending}`,
  );
  conversation.pause = undefined;
}

const measureMemory = (): any => (isChromium ? executeServerCommand('memory') : undefined);

/**
 * The margins are one thread's nodes and listeners, which the engine's own caches may hold, and the code that it compiles.
 * The chat keeps a little for each thread that it has shown, such as what the reader decided there.
 */
function expectNoGrowth({ first, warm }, last) {
  expect(last.nodes - first.nodes, 'more nodes').to.be.below(2000);
  expect(last.listeners - first.listeners, 'more listeners').to.be.below(300);
  expect(last.heap - warm.heap, 'more bytes of heap').to.be.below(2_000_000 + TURNS * 1000);
}

describe('a chat in long use, with `persist`', () => {
  it('loses no draft, keeps each command in its thread, and stops growing', async function () {
    this.timeout(TURNS * 2000);
    const below = seeded(SEED);
    const persist = createId();
    const page = await fixture(
      html`<div style="width: 600px; height: 440px"><ghost-chat persist=${persist}></ghost-chat></div>`,
    );
    const chat: any = page.firstElementChild;
    let opened = 0;
    const open = () => createConversation(`thread-${opened++}`);
    const conversations = Array.from({ length: OPEN_THREADS }, open);
    const subscriptions = () => conversations.map((conversation) => conversation.subscriptions);
    const blank = createConversation('blank');
    const countAtRest = async () => {
      chat.store = blank.store;
      await expectShown(chat, blank);
      return { elements: all(chat, '*').length, subscriptions: blank.subscriptions };
    };
    const atStart = await countAtRest();
    /** The first runs fetch the queue, which then keeps an empty list and a live region. */
    let onceUsed;
    let endings = 0;
    const memory: any = {};

    for (let turn = 1; turn <= TURNS; turn++) {
      const slot = below(OPEN_THREADS);
      const conversation = conversations[slot];
      chat.store = conversation.store;
      await expectShown(chat, conversation);
      typeInto(chat, conversation, `turn ${turn} of ${conversation.id}. `);

      if (below(4) === 0) {
        chat.remove();
        expect(subscriptions(), 'subscriptions while unmounted').to.eql(conversations.map(() => 0));
        await chat.updateComplete;
        page.append(chat);
        await expectShown(chat, conversation);
      }
      if (conversation.pause) await endReply(chat, conversation, ENDINGS[endings++ % ENDINGS.length]);
      const isFull = conversation.sent === THREAD_LENGTH;
      if (!isFull && below(4) > 0) {
        await sendDraft(chat, conversation);
        if (below(2)) typeInto(chat, conversation, `more of ${conversation.id}. `);
      }

      await expectShown(chat, conversation);
      expect(all(chat, '[aria-label="Jump to latest"]').length, `following after turn ${turn}`).to.equal(0);
      for (const { id, heard, did } of conversations) expect(heard, `commands of ${id}`).to.eql(did);
      expect(subscriptions()).to.eql(conversations.map((each) => (each === conversation ? atStart.subscriptions : 0)));
      if (isFull) {
        await until(() => one(chat, '.queue-status'));
        const count = await countAtRest();
        expect(count, `after turn ${turn}`).to.eql((onceUsed ??= count));
        expect(conversation.subscriptions).to.equal(0);
        conversation.store.dispose();
        conversations[slot] = open();
        await forgetViewState(persist, conversation.id);
        memory.first ??= await measureMemory();
        if (turn >= TURNS / 3) memory.warm ??= await measureMemory();
      }
    }

    expect(await countAtRest()).to.eql(onceUsed);
    expect(onceUsed).to.eql({ ...atStart, elements: atStart.elements + 3 });
    expect(endings, 'replies ended').to.be.at.least(2 * ENDINGS.length);
    expect(opened, 'threads opened').to.be.above(OPEN_THREADS);
    if (isChromium) expectNoGrowth(memory, await measureMemory());
    for (const { store } of [...conversations, blank]) store.dispose();
  });
});
