import { expect, fixture, html } from '@open-wc/testing';
import { createLocalRuntime } from '../../../../src/adapters/local/index.js';
import { audit } from '../../shared/i18n/audit.js';
import '../../support/chat.js';
import {
  all,
  buttonIn,
  buttons,
  click,
  focused,
  frames,
  isOff,
  key,
  one,
  press,
  record,
  textIn,
  type,
  until,
} from '../../support/dom.js';
import { deferred, pending } from '../../support/host.js';

const question = { type: 'input-request', requestId: 'city', revision: 0, prompt: 'Which city?', state: 'pending' };
const failure = (code) => Object.assign(new Error(`Failed with ${code}`), { code });

/** A chat over the real engine, whose model asks for `requests`. `server.respond` plays the backend's side of each delivery. */
async function mountAsking(requests, { saved = undefined, stream = undefined } = {}) {
  const server = { received: [], respond: (() => {}) as any };
  const store = createLocalRuntime({
    saved,
    async *run({ decisions, answers }) {
      if (!decisions.length && !answers.length) {
        yield* requests;
        if (stream) yield await stream.promise;
        return;
      }
      server.received.push([
        ...decisions.map(({ seen, approved }) => [seen.toolName, approved]),
        ...answers.map(({ values }) => values),
      ]);
      await server.respond();
      for (const { toolCallId, seen, approved } of decisions) {
        if (approved) yield { type: 'tool', toolCallId, ...seen, state: 'output', output: 'Sent' };
      }
      yield 'All done.';
    },
  });
  const chat: any = await fixture(html`<ghost-chat style="width: 600px; height: 580px" .store=${store}></ghost-chat>`);
  if (!saved) await store.getSnapshot().controller.send({ text: 'Go' });
  const cards = () => all(chat, 'ghost-tool-approval, ghost-input-request');
  await until(() => cards().filter(textIn).length === requests.length);
  const shows = (text, index = 0) => until(() => textIn(cards()[index]).includes(text), `a card that says ${text}`);
  const failWith = (code) => (server.respond = () => Promise.reject(failure(code)));
  return { chat, store, server, cards, shows, failWith };
}

async function pressByKeyboard(root, name) {
  (await until(() => buttons(root, name).find((button) => !isOff(button)))).focus();
  await key('Enter');
}

async function answer(chat, text) {
  await click(one(chat, 'form textarea'));
  await type(text);
  await key('Enter');
}

describe('a held response', () => {
  it('says so in its card, and Undo brings the reason back', async () => {
    const { chat, server, cards, shows } = await mountAsking([pending('pay', { to: 'alice' }), pending('mail')]);
    const undone = record(chat, 'ghost-take-back');
    await press(cards()[0], 'Add a reason');
    await type('Too much');
    await until(() => !isOff(buttonIn(cards()[0], 'Deny')));
    await key('Enter');
    await shows('Your denial is not sent yet.');
    expect(textIn(cards()[0])).to.include('to alice').and.not.to.include('Denied');
    expect([one(cards()[0], 'ghost-tool'), buttonIn(cards()[0], 'Approve')]).to.deep.equal([undefined, undefined]);
    await audit(cards()[0]);

    await pressByKeyboard(cards()[0], 'Undo');
    await until(() => buttonIn(cards()[0], 'Approve'));
    expect(one(cards()[0], 'input').value).to.equal('Too much');
    expect(focused().getAttribute('part')).to.equal('approval');
    expect(undone[0]).to.include({ requestId: 'approval-pay', toolCallId: 'call-pay' });

    await press(cards()[1], 'Approve');
    await shows('Your approval is not sent yet.', 1);
    expect(server.received).to.be.empty;
    await press(cards()[0], 'Approve');
    await shows('Approved · Done');
    expect(server.received.flat()).to.have.deep.members([
      ['pay', true],
      ['mail', true],
    ]);
  });

  it('is not undone by the second half of a double click', async () => {
    const { chat, shows } = await mountAsking([pending('pay'), pending('mail')]);
    await press(chat, 'Approve');
    await shows('not sent yet');
    buttonIn(chat, 'Undo').dispatchEvent(new MouseEvent('click', { detail: 2 }));
    await frames();
    expect(buttonIn(chat, 'Undo')).to.exist;
  });

  it('can be decided again after Stop has taken it back', async () => {
    const { chat, server, shows } = await mountAsking([pending('pay')], { stream: deferred() });
    await press(chat, 'Approve');
    await shows('not sent yet');
    await press(chat, 'Stop');
    await until(() => !buttonIn(chat, 'Undo'));
    expect(textIn(chat)).not.to.include('Sending…');
    expect(server.received).to.be.empty;
  });

  it('is asked afresh when the arguments change', async () => {
    const stream = deferred();
    const { chat, server, shows } = await mountAsking([pending('pay', { to: 'alice' })], { stream });
    await press(chat, 'Approve');
    await shows('not sent yet');
    stream.resolve(pending('pay', { to: 'bob' }));
    await until(() => textIn(chat).includes('to bob') && buttonIn(chat, 'Approve'));
    expect(server.received).to.be.empty;
  });

  it('keeps an answer in its form, which Undo unlocks', async () => {
    const { chat, server, cards, shows } = await mountAsking([question, pending('mail')]);
    await answer(chat, 'Ly');
    await shows('Your answer is not sent yet.');
    await type('x');
    expect([one(chat, 'form textarea').value, one(chat, '[part=receipt]')]).to.deep.equal(['Ly', undefined]);
    await audit(cards()[0]);
    await pressByKeyboard(chat, 'Undo');
    await until(() => buttonIn(chat, 'Submit'));
    expect(focused().getAttribute('role')).to.equal('group');
    await answer(chat, 'on');
    await shows('Your answer is not sent yet.');
    await press(chat, 'Deny');
    await shows('Answered');
    expect(server.received).to.deep.equal([[['mail', false], { answer: 'Lyon' }]]);
  });

  it('shows the values of an answer that was given in another view', async () => {
    const fields = [
      { name: 'day', type: 'date' },
      { name: 'pets', type: 'boolean' },
      { name: 'extras', type: 'choices', options: [{ value: 'Cot' }, { value: 'Desk' }], allowOther: true },
    ];
    const unconfirmed = { stage: 'held', values: { day: '2027-03-04', pets: false, extras: ['Desk', 'Piano'] } };
    const form = await fixture(
      html`<ghost-input-request lang="de" .request=${{ ...question, fields, unconfirmed }}></ghost-input-request>`,
    );
    const shown = all(form, 'input:not([type=date])').map((input) =>
      input.type === 'text' ? input.value : input.checked,
    );
    expect(shown).to.deep.equal(['04.03.2027', false, true, false, true, true, 'Piano']);
  });
});

describe('a response that provably did not arrive', () => {
  for (const code of ['offline', 'http-403']) {
    it(`brings the card back with its reason and the focus (${code})`, async () => {
      const { chat, server, cards, shows } = await mountAsking([pending('pay')]);
      const delivery = deferred();
      server.respond = () => delivery.promise;
      await press(chat, 'Add a reason');
      await type('No');
      await pressByKeyboard(chat, 'Approve');
      await shows('Sending…');
      expect([buttonIn(chat, 'Undo'), one(chat, 'ghost-tool')]).to.deep.equal([undefined, undefined]);
      delivery.reject(failure(code));
      await until(() => one(cards()[0], '[role=alert]') && buttonIn(chat, 'Approve'));
      expect([one(cards()[0], 'input').value, focused().getAttribute('part')]).to.deep.equal(['No', 'approval']);
      server.respond = () => {};
      await press(chat, 'Approve');
      await shows('Approved · Done');
    });

    it(`brings the form back as it was filled in (${code})`, async () => {
      const { chat, server, cards, shows, failWith } = await mountAsking([question]);
      failWith(code);
      await answer(chat, 'Lyon');
      await until(() => one(cards()[0], '[role=alert]') && !focused().readOnly);
      expect(focused().value).to.equal('Lyon');
      server.respond = () => {};
      await key('Enter');
      await shows('Answered');
    });
  }
});

describe('a response of unknown outcome', () => {
  it('says that the tool may have run, also after a reload, and is never asked again', async () => {
    const first = await mountAsking([pending('pay')]);
    first.failWith('http-504');
    await pressByKeyboard(first.chat, 'Approve');
    await first.shows('may have run');
    expect(focused().textContent.trim()).to.equal('Send again');
    const { cards } = await mountAsking([pending('pay')], { saved: JSON.parse(JSON.stringify(first.store.save())) });
    for (const card of [first.cards()[0], cards()[0]]) {
      expect(textIn(card)).to.equal(
        'Pay Approved · May have run No result came back. The tool may have run. Send again',
      );
    }
    await audit(cards()[0]);
  });

  it('is repeated only after a confirmation that names the risk and all that it covers', async () => {
    const { chat, server, cards, shows, failWith } = await mountAsking([pending('pay'), pending('mail'), question]);
    failWith('http-502');
    await press(cards()[0], 'Approve');
    await press(cards()[1], 'Deny');
    await answer(chat, 'Lyon');
    await shows('Denied · Not confirmed', 1);
    expect(textIn(cards()[2])).to.include('Not confirmed').and.to.include('Lyon').and.not.to.include('Answered');

    await pressByKeyboard(cards()[2], 'Send again');
    const confirmation = await until(() => one(chat, '[role=alertdialog]'));
    expect(textIn(confirmation)).to.equal(
      'An approved tool may run a second time. This sends again: pay Approved mail Denied Which city? Answered Cancel Send anyway',
    );
    expect(focused().textContent.trim()).to.equal('Cancel');
    await audit(cards()[2]);
    await key('Escape');
    await until(() => focused().textContent.trim() === 'Send again');
    expect(server.received).to.have.length(1);

    const delivery = deferred();
    server.respond = () => delivery.promise;
    await key('Enter');
    await pressByKeyboard(chat, 'Send anyway');
    await shows('Sending…');
    expect([buttonIn(chat, 'Approve'), buttonIn(chat, 'Deny')]).to.deep.equal([undefined, undefined]);
    delivery.resolve();
    await shows('Approved · Done');
    expect(server.received[1]).to.deep.equal(server.received[0]);
  });

  it('stays unknown when the repeat fails, and cannot be repeated once the thread has moved on', async () => {
    const { chat, store, cards, shows, failWith } = await mountAsking([pending('pay')]);
    failWith('http-500');
    await press(chat, 'Approve');
    await shows('may have run');
    failWith('offline');
    await press(chat, 'Send again');
    await press(chat, 'Send anyway');
    await until(() => one(cards()[0], '[role=alert]'));
    expect(buttonIn(chat, 'Approve')).to.equal(undefined);
    await store.getSnapshot().controller.send({ text: 'Next' });
    await until(() => store.getSnapshot().controller.status === 'ready');
    await frames();
    expect(textIn(cards()[0])).to.include('May have run').and.not.to.include('Send again');
  });

  it('keeps focus through a repeat that the server refuses at once', async () => {
    const { chat, cards, shows, failWith } = await mountAsking([pending('pay')]);
    failWith('network');
    await press(chat, 'Approve');
    await press(chat, 'Send again');
    failWith('http-409');
    await press(chat, 'Send anyway');
    await shows('Already decided');
    await until(() => cards()[0].matches(':focus-within'), 'focus on the receipt');
  });

  for (const choice of ['Approve', 'Deny']) {
    it(`reads as already decided after a 409, without saying which way (${choice})`, async () => {
      const { chat, cards, shows, failWith } = await mountAsking([pending('pay'), question]);
      failWith('http-409');
      await press(chat, choice);
      await answer(chat, 'Lyon');
      await shows('Already decided · May have run');
      expect(textIn(cards()[1])).to.include('Already answered');
      expect(cards().map(textIn).join()).not.to.match(/Approved|Denied|Lyon|Send again/);
    });
  }
});
