import { expect } from '@open-wc/testing';
import { history, mountChat, viewOf } from '../../support/chat.js';
import { all, frames, press, record, textIn, until } from '../../support/dom.js';
import { deferred, message } from '../../support/host.js';

const offered = (chat) =>
  all(chat.thread, '[part="suggestion"]')
    .filter((button) => getComputedStyle(button).visibility === 'visible')
    .map(({ textContent }) => textContent.trim());
const parts = (data) => [
  { type: 'text', text: 'Beans.' },
  { type: 'data', name: 'follow-ups', data },
];

describe('follow-up suggestions', () => {
  it("shows the backend's once the reply has ended, sends one, and drops them when the next turn starts", async () => {
    const { host, chat } = await mountChat({ messages: history(1, 1) });
    host.stream(parts(['When?', { label: 'Where', text: 'Where do they grow?' }, 7, null, { label: 'Half' }]));
    await until(() => textIn(chat).includes('Beans.'));
    expect(offered(chat)).to.deep.equal([]);
    host.finish();
    await until(() => offered(chat).join() === 'When?,Where');
    expect(textIn(chat)).not.to.contain('follow-ups');
    await press(chat, 'Where');
    expect(host.calls.map(({ text }) => text)).to.deep.equal(['Where do they grow?']);
    host.set({ status: 'submitted' });
    await until(() => !offered(chat).length);
  });

  it("moves no text when the page's come late", async () => {
    const late = deferred();
    const asked = [];
    const followUps = (reply) => (asked.push(reply.id), late.promise);
    const { chat, viewport } = await mountChat({ messages: history(1, 20) }, { followUps });
    await until(() => asked.length && viewport.scrollHeight - viewport.scrollTop - viewport.clientHeight < 2);
    await frames(4);
    const top = () => Math.round(viewOf(chat, 'm20').getBoundingClientRect().bottom);
    const before = top();
    late.resolve(Array.from({ length: 6 }, (_, index) => `A rather long question, number ${index}?`));
    await until(() => offered(chat).length === 6);
    await frames(4);
    expect([top(), asked]).to.deep.equal([before, ['m20']]);
  });

  it("keeps each thread's to itself, and calls off a question about a thread that was left", async () => {
    const questions: any = {};
    const followUps = (_reply, { threadId, signal }) => (questions[threadId] = { ...deferred(), signal }).promise;
    const { host, chat } = await mountChat({ messages: history(1, 2) }, { followUps });
    await until(() => questions.garden);
    host.switchTo('kitchen', history(1, 2));
    await until(() => questions.kitchen);
    questions.kitchen.resolve(['Soup?']);
    questions.garden.resolve(['Beans?']);
    await until(() => offered(chat).join() === 'Soup?');
    expect(questions.garden.signal.aborted).to.equal(true);
  });

  it('asks nothing about a stopped reply, and reports a function that fails', async () => {
    const asked = [];
    const followUps = ({ id }) => (asked.push(id), Promise.reject(new Error('Down')));
    const messages = [...history(1, 1), message('cut', 'assistant', 'Be', { ending: 'stopped' })];
    const { host, chat } = await mountChat({ messages }, { followUps });
    const errors = record(chat, 'ghost-error');
    host.set({ messages: history(1, 2) });
    await until(() => errors.length);
    expect(asked).to.deep.equal(['m2']);
  });
});
