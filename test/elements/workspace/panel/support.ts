import { fixture, html } from '@open-wc/testing';
import '../../../../elements/workspace/panel/define.js';
import '../../../../src/server.js';
import { all, click, one, textIn, until } from '../../support/dom.js';
import { createHost, message, tool } from '../../support/host.js';

export const write = (input, more = {}) => tool('write', 'output', { input, output: 'ok', ...more });
export const turn = (id, parts) => [message(`ask-${id}`, 'user', 'Write it.'), message(id, 'assistant', parts)];

/** A chat and a panel in a row of the page's own. */
export async function mountPanel(messages = [], properties = {}, width = 760) {
  const host = createHost({ messages });
  const row: any = await fixture(html`
    <div style="display: flex; width: ${width}px; height: 520px">
      <ghost-chat style="flex: 1"></ghost-chat>
      <ghost-panel></ghost-panel>
    </div>
  `);
  const [chat, panel] = row.children;
  Object.assign(chat, { artifacts: 'tool:write code:html', store: host.store }, properties);
  await until(() => chat.artifactCards);
  return { host, row, chat, panel };
}

export const cards = (root) => all(root, '[part=artifact]');
export const isOpen = (panel) => !!one(panel, 'dialog[open]');
export const shows = (root, text) => until(() => textIn(root).includes(text), `to show ${text}`);

export async function openCard({ chat, panel }, index = -1) {
  const card = await until(() => cards(chat).at(index));
  card.scrollIntoView({ block: 'nearest' });
  await click(card);
  await until(() => isOpen(panel));
}
