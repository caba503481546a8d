import { fixture, html } from '@open-wc/testing';
// With the parts' templates at hand, a test need not wait for one.
import '../../../src/server.js';
import { all, frames, one } from './dom.js';
import { createHost, message } from './host.js';

/** A `<ghost-chat>` of a fixed size over a test host. */
export async function mountChat(state = {}, properties = {}) {
  const host = createHost(state);
  const chat: any = await fixture(html`<ghost-chat style="width: 600px; max-width: 100%; height: 440px"></ghost-chat>`);
  Object.assign(chat, properties, { store: host.store });
  await frames(4);
  return { host, chat, viewport: one(chat, '[part="viewport"]') };
}

/** A `<ghost-chat>` of a fixed size over any store. */
export async function mountOver(store, properties = {}) {
  const chat: any = await fixture(html`<ghost-chat style="width: 600px; max-width: 100%; height: 440px"></ghost-chat>`);
  Object.assign(chat, properties, { store });
  await frames(4);
  return chat;
}

/** Messages `from` to `to` of a conversation whose heights vary. */
export const history = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, offset) => {
    const number = from + offset;
    const body = number % 2 ? '' : `\n\n${'- **item** with some words\n'.repeat((number * 7) % 9)}\nEnd of ${number}.`;
    return message(`m${number}`, number % 2 ? 'user' : 'assistant', `Message number ${number}.${body}`);
  });

export const viewOf = (root, id) => all(root, 'ghost-message').find((view) => view.message?.id === id);

/** Counts the updates of every Ghost element from now on, by tag. */
export function countUpdates(root) {
  const counts = {};
  for (const element of [root, ...all(root, '*')].filter(({ localName }) => localName.startsWith('ghost-'))) {
    element.addController({ hostUpdated: () => (counts[element.localName] = (counts[element.localName] ?? 0) + 1) });
  }
  return counts;
}
