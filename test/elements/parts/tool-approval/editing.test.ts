import { expect } from '@open-wc/testing';
import { mountChat } from '../../support/chat.js';
import { all, buttonIn, focused, frames, key, one, press, textIn, type, until } from '../../support/dom.js';
import { message, pending } from '../../support/host.js';

const asked = { payee: 'Alice', note: 'One\r\nTwo', amount: 900, tags: ['rent'] };
const payment = (approval = {}, input: object = asked) =>
  pending('pay', input, { editable: ['note', 'amount', 'tags', 'due'], ...approval });
const reply = (part) => ({ messages: [message('a', 'assistant', [part])] });
const field = (chat, name) =>
  all(chat, '[part=arguments] textarea').find(({ labels }) => labels[0].textContent.trim() === name);
const values = (chat) => all(chat, '[part=arguments] pre').map(({ textContent }) => textContent);

async function fill(chat, name, text) {
  // The editor takes focus when it opens.
  await until(() => focused().localName === 'textarea');
  field(chat, name).focus();
  field(chat, name).select();
  await type(text);
  await until(() => field(chat, name).value === text);
  await frames();
}

async function editAmount(chat) {
  await press(chat, 'Edit');
  await fill(chat, 'amount', '9e1');
  await press(chat, 'Save');
  await until(() => buttonIn(chat, 'Approve'));
}

describe('an approval with a description and editable arguments', () => {
  it('shows the description as text, and offers no edit unless it is allowed', async () => {
    const { chat } = await mountChat(reply(pending('pay', asked, { description: '<b>Final</b> **now**' })));
    await until(() => buttonIn(chat, 'Approve'));
    expect(one(chat, '[part=description]').textContent).to.equal('<b>Final</b> **now**');
    expect(buttonIn(chat, 'Edit')).to.equal(undefined);
  });

  it('sends the changed values exactly as the card then shows them', async () => {
    const { host, chat } = await mountChat(reply(payment()));
    await press(chat, 'Edit');
    await until(() => focused() === field(chat, 'note'));
    expect([field(chat, 'payee'), buttonIn(chat, 'Approve')]).to.deep.equal([undefined, undefined]);
    await expect(chat).to.be.accessible();
    await type('x');
    await key('Backspace');
    await fill(chat, 'amount', '9e1');
    await fill(chat, 'tags', '["a\\u202eb"]');
    await key('Control+Enter');
    await until(() => focused() === buttonIn(chat, 'Edit'));
    expect(values(chat)[2]).to.equal('90');
    expect(values(chat)[3]).to.include('aU+202Eb');
    expect(all(chat, '.edited')).to.have.length(2);
    await press(chat, 'Approve');
    expect(host.calls[0].input).to.deep.equal({ amount: 90, tags: ['a\u202eb'] });
    expect(host.calls[0].seen.input).to.deep.equal(asked);
  });

  it('says what is wrong with a value, and keeps what was typed', async () => {
    const { chat } = await mountChat(reply(payment()));
    await press(chat, 'Edit');
    await fill(chat, 'amount', '1e999');
    await fill(chat, 'tags', '[rent]');
    await press(chat, 'Save');
    await until(() => focused() === field(chat, 'amount'));
    expect(textIn(chat)).to.include('Enter a number.').and.to.include('Enter valid JSON.');
    expect(field(chat, 'tags').value).to.equal('[rent]');
    await key('Escape');
    await until(() => buttonIn(chat, 'Approve'));
    expect(values(chat)[2]).to.equal('900');
  });

  it('keeps the edit through a failed request and a lost one, and sends none with a denial', async () => {
    const { host, chat } = await mountChat(reply(payment()));
    await editAmount(chat);
    host.handle = () => Promise.reject(new Error('The server is down.'));
    await press(chat, 'Approve');
    await until(() => textIn(chat).includes('The server is down.'));
    const input = { amount: 90 };
    const lost = { state: 'approved', input, unconfirmed: { stage: 'unknown', approved: true, input } };
    host.set(reply({ ...payment(lost, { ...asked, ...input }), state: 'input' }));
    await until(() => textIn(chat).includes('May have run'));
    host.set(reply(payment()));
    await press(chat, 'Approve');
    await until(() => textIn(chat).includes('The server is down.'));
    await press(chat, 'Deny');
    expect(host.calls.map((call) => call.input)).to.deep.equal([input, input, undefined]);
  });

  it('forgets the edit on request, and when the call changes', async () => {
    const { host, chat } = await mountChat(reply(payment()));
    await editAmount(chat);
    await press(chat, 'Edit');
    await press(chat, 'Undo edits');
    await until(() => values(chat)[2] === '900');
    await editAmount(chat);
    host.set(reply(payment({}, { ...asked, payee: 'Bob' })));
    await frames();
    await press(chat, 'Approve');
    expect(host.calls[0]).not.to.have.property('input');
  });

  it('shows the values of a held decision that another view made', async () => {
    const { chat } = await mountChat(
      reply(payment({ unconfirmed: { stage: 'held', approved: true, input: { amount: 5 } } })),
    );
    await until(() => textIn(chat).includes('not sent yet'));
    expect(values(chat)[2]).to.equal('5');
  });
});
