import { expect, fixture, html } from '@open-wc/testing';
import './support/chat.js';
import { frames, one, textIn, until } from './support/dom.js';
import { message, pending, tool } from './support/host.js';

const cyclic: any = { id: 'loop' };
cyclic.self = cyclic;
const fields = 'text label state prompt url name title toolName fields steps approval parts createdAt author';
const wrongFields = Object.fromEntries(fields.split(' ').map((name) => [name, cyclic]));
const BAD = [7, wrongFields, [null, 7, cyclic, cyclic, wrongFields]];

/** Tag, property, a good value, and text that it shows. */
const PARTS = [
  ['ghost-tool', 'tool', tool('search', 'output'), 'Search'],
  ['ghost-tool-approval', 'tool', pending('book'), 'Approve'],
  ['ghost-activity', 'activity', { label: 'Indexing', state: 'running' }, 'Indexing'],
  ['ghost-reasoning', 'reasoning', { text: 'Hm' }, 'Reasoning'],
  ['ghost-source', 'source', { id: 's', title: 'Herbs' }, 'Herbs'],
  ['ghost-citation', 'citation', { sourceId: 's' }, '1'],
  ['ghost-file', 'file', { name: 'a.txt', mediaType: 'text/plain' }, 'a.txt'],
  ['ghost-input-request', 'request', { requestId: 'q', revision: 0, prompt: 'Which?', state: 'pending' }, 'Submit'],
  ['ghost-message', 'message', message('a', 'assistant', 'Hello'), 'Hello'],
  ['ghost-thread-list', 'threads', [{ id: 'a', title: 'Hello' }], 'Hello'],
];
const OTHERS = [
  ['ghost-message-parts', 'parts', [{ type: 'text', text: 'Hello' }], 'Hello'],
  ['ghost-thread', 'messages', [message('a', 'assistant', 'Hello')], 'Hello'],
  ['ghost-markdown', 'text', 'Hello', 'Hello'],
  ['ghost-suggestions', 'suggestions', ['Hello'], 'Hello'],
  ['ghost-branch-picker', 'count', 3, '1 / 3'],
];

describe('an element that is given malformed data directly', () => {
  for (const entry of [...PARTS, ...OTHERS]) {
    const [tag, property, good, shown] = entry;
    it(`${tag} ${PARTS.includes(entry) ? 'says so' : 'does not throw'}, and then draws good data`, async () => {
      const element = (await fixture(html`<div></div>`)).appendChild(document.createElement(tag)) as any;
      for (const bad of BAD) {
        element[property] = bad;
        await element.updateComplete;
        await frames(2);
        if (PARTS.includes(entry) && !(tag === 'ghost-file' && Array.isArray(bad))) {
          expect(textIn(one(element, '[part="notice"]'))).to.include('could not be shown');
        }
      }
      element[property] = good;
      await until(() => textIn(element).includes(shown) && !one(element, '[part="notice"]'));
    });
  }
});
