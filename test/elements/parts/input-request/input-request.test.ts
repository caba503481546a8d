import { expect, fixture, html } from '@open-wc/testing';
import { parseDate } from '../../../../elements/parts/input-request/form/date.js';
import { parseNumber } from '../../../../elements/parts/input-request/form/number.js';
import { audit } from '../../shared/i18n/audit.js';
import { mountChat } from '../../support/chat.js';
import {
  all,
  buttonIn,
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
import { deferred, message, off } from '../../support/host.js';

const ask = (more = {}) => ({
  type: 'input-request',
  requestId: 'trip',
  revision: 0,
  prompt: 'Which city?',
  state: 'pending',
  ...more,
});
const asking = (more?) => [message('a', 'assistant', [ask(more)])];
const options = [{ value: 'sea', label: 'Sea view', description: 'Top floor' }, { value: 'garden' }];
const fields = [
  { name: 'name', type: 'text', label: 'Name', required: true },
  { name: 'guests', type: 'number', label: 'Guests', description: 'Children too', min: 0, max: 8, required: true },
  { name: 'pets', type: 'boolean', label: 'Pets', required: true },
  { name: 'room', type: 'choice', label: 'Room', options, allowOther: true },
  { name: '__proto__', type: 'choices', label: 'Extras', options, allowOther: true },
];

async function mountAlone(more) {
  const element: any = await fixture(html`<ghost-input-request .request=${ask(more)}></ghost-input-request>`);
  return { element, answers: record(element, 'ghost-answer') };
}

async function mountAndType(text, state = {}) {
  const { host, chat } = await mountChat({ messages: asking(), ...state });
  const box = () => one(chat, 'form textarea');
  await click(await until(box));
  await type(text);
  return { host, chat, box };
}

async function keys(...names) {
  for (const name of names) await key(name);
}

describe('<ghost-input-request>', () => {
  it('sends one answer a revision, and folds to a receipt once the owner has it', async () => {
    const { host, chat, box } = await mountAndType(' Lyon ');
    await keys('Enter', 'Enter');
    await type('!');
    host.set({ messages: asking() });
    await click(buttonIn(chat, 'Submit'));
    const values = { answer: 'Lyon' };
    expect(host.calls).to.deep.equal([{ name: 'answer', threadId: 'garden', requestId: 'trip', revision: 0, values }]);
    expect([box().value, textIn(chat).includes('Sending…')]).to.deep.equal([' Lyon ', true]);
    box().focus();
    host.set({ messages: asking({ state: 'answered', values }) });
    await until(() => focused().matches('[part="receipt"]'));
    expect(textIn(focused())).to.equal('Which city? Answered Your answer Lyon');
  });

  it('keeps typing and focus through new snapshots, and typing through a switch of thread', async () => {
    const { host, box } = await mountAndType('Ly');
    host.set({ messages: asking() });
    await frames();
    await type('on');
    host.switchTo('taxes', asking());
    await until(() => box()?.value === '');
    host.switchTo('garden', asking());
    await until(() => box()?.value === 'Lyon');
  });

  it('keeps an answer when the question is asked again, and starts the next question empty', async () => {
    const { host, box } = await mountAndType('Lyon');
    await key('Enter');
    host.set({ messages: asking({ revision: 1 }) });
    await until(() => !box().readOnly);
    await key('Enter');
    expect(host.calls.map(({ revision, values }) => `${revision} ${values.answer}`)).to.deep.equal([
      '0 Lyon',
      '1 Lyon',
    ]);
    host.set({ messages: asking({ revision: 2, prompt: 'Which hotel?' }) });
    await until(() => box().value === '');
  });

  it('can be answered again after a failure, which it shows', async () => {
    const { host, chat, box } = await mountAndType('Lyon');
    host.handle = () => Promise.reject(new Error('The server is down.'));
    await key('Enter');
    await until(() => textIn(chat).includes('The server is down.'));
    expect(box().value).to.equal('Lyon');
    await key('Enter');
    expect(host.calls).to.have.length(2);
  });

  it('is not unlocked by the late failure of an older revision', async () => {
    const { host, chat, box } = await mountAndType('Lyon');
    const first = deferred();
    host.handle = (_, { revision }) => (revision ? undefined : first.promise);
    await key('Enter');
    host.set({ messages: asking({ revision: 1 }) });
    await until(() => !box().readOnly);
    await key('Enter');
    first.reject(new Error('Too late.'));
    await frames();
    expect([isOff(buttonIn(chat, 'Submit')), textIn(chat).includes('Too late.')]).to.deep.equal([true, false]);
  });

  it('sends nothing while unavailable or vetoed', async () => {
    const { host, chat } = await mountAndType('Lyon', { capabilities: { clarification: off('Read only.') } });
    await key('Enter');
    expect(textIn(chat)).to.include('Read only.');
    host.set({ capabilities: {} });
    chat.addEventListener('ghost-answer', (event) => event.preventDefault(), { once: true });
    await press(chat, 'Submit');
    expect(host.calls).to.be.empty;
    await press(chat, 'Submit');
    expect(host.calls).to.have.length(1);
  });

  it('is filled in from the keyboard, and gives typed values', async () => {
    const { element, answers } = await mountAlone({ fields });
    await audit(element);
    one(element, 'textarea').focus();
    await type('Plum');
    await key('Tab');
    await type('0');
    await keys('Tab', 'ArrowDown', 'Tab', 'Tab');
    await type('Attic');
    await keys('Tab', 'Tab', 'Tab', 'Space', 'Tab', 'Tab');
    await type('Cot');
    await key('Enter');
    expect(JSON.stringify(answers[0].values)).to.equal(
      '{"name":"Plum","guests":0,"pets":false,"room":"Attic","__proto__":["garden","Cot"]}',
    );
    const [yes, no] = all(element, '[type="radio"]');
    await click(yes);
    expect([yes.checked, no.checked]).to.deep.equal([false, true]);
    await audit(element);
  });

  it('names each problem, leads to the first, and leaves out optional fields', async () => {
    const { element, answers } = await mountAlone({ fields: fields.slice(0, 4) });
    const problems = () => all(element, '[id$="problem"]').map(textIn).filter(Boolean);
    one(element, 'textarea').focus();
    await key('Enter');
    expect(problems()).to.deep.equal(['Enter an answer.', 'Enter an answer.', 'Choose an answer.']);
    await audit(element);
    await type('Plum');
    await key('Enter');
    for (const [typed, problem] of [
      ['x', 'Enter a number.'],
      ['9', 'Enter 8 or less.'],
      ['-1', 'Enter 0 or more.'],
    ]) {
      await type(typed);
      expect(problems()[0]).to.equal(problem);
      focused().select();
    }
    await type('2');
    await keys('Enter', 'Space');
    await click(all(element, '[type="radio"]').at(-1));
    expect([problems(), answers]).to.deep.equal([['Enter an answer.'], []]);
    await press(element, 'Clear');
    await key('Tab');
    await key('Enter');
    expect(answers[0].values).to.deep.equal({ name: 'Plum', guests: 2, pets: true });
  });

  it('takes a date, and never drops half of one', async () => {
    const { element, answers } = await mountAlone({ fields: [{ name: 'day', type: 'date' }] });
    one(element, 'input').focus();
    await type('03');
    await press(element, 'Submit');
    expect(textIn(element)).to.include('Enter a whole date.');
    await audit(element);
    Object.assign(one(element, '[type=date]'), { value: '2027-03-04' }).dispatchEvent(new Event('change'));
    await press(element, 'Submit');
    expect(answers.map(({ values }) => values)).to.deep.equal([{ day: '2027-03-04' }]);
  });

  it('keeps half a date through a switch of thread, and says how it reads the whole', async () => {
    const messages = asking({ fields: [{ name: 'day', type: 'date' }] });
    const { host, chat } = await mountChat({ messages }, { lang: 'en-GB' });
    const field = () => one(chat, 'form input');
    expect(field().placeholder).to.equal('dd/mm/yyyy');
    field().focus();
    await type('4/3');
    await key('Enter');
    host.switchTo('taxes', messages);
    await until(() => field()?.value === '');
    host.switchTo('garden', messages);
    await until(() => field()?.value === '4/3');
    await click(field());
    await type('/2027');
    expect(textIn(chat)).to.include('4 March 2027');
    await key('Enter');
    expect(host.calls[0].values).to.deep.equal({ day: '2027-03-04' });
  });

  it('reads a date in the order of the language', () => {
    for (const [lang, typed, date] of [
      ['en-US', '3/4/2027', '2027-03-04'],
      ['en-US', '03042027', '2027-03-04'],
      ['de', '4. 3. 2027', '2027-03-04'],
      ['de', '2027-03-04', '2027-03-04'],
      ['ja', '２０２７年３月４日', '2027-03-04'],
      ['ar', '٤\u200f/٣\u200f/٢٠٢٧', '2027-03-04'],
      ['de', '29.2.2028', '2028-02-29'],
      ['de', '29.2.2027', undefined],
      ['de', '4.3.27', undefined],
      ['en-US', '13/4/2027', undefined],
    ]) {
      expect(parseDate(typed, lang), typed).to.equal(date);
    }
  });

  it('falls back to a text box for a field that it cannot offer as asked', async () => {
    const fields = [
      { name: 'a', type: 'colour' },
      { name: 'b', type: 'choices', options: [null] },
    ];
    const { element, answers } = await mountAlone({ fields });
    one(element, 'textarea').focus();
    await type('Red');
    await key('Tab');
    await type('Cot');
    await key('Enter');
    expect(answers[0].values).to.deep.equal({ a: 'Red', b: ['Cot'] });
  });

  it('never sends an option that a later revision withdrew', async () => {
    const room = { name: 'room', type: 'choice', required: true };
    const { element, answers } = await mountAlone({ fields: [{ ...room, options }] });
    await click(one(element, 'input'));
    element.request = ask({ revision: 1, fields: [{ ...room, options: options.slice(1) }] });
    await press(element, 'Submit');
    expect([answers, textIn(element).includes('Choose an answer.')]).to.deep.equal([[], true]);
  });

  it("words a receipt in the reader's terms, as text", async () => {
    const values = { name: '<b>Plum</b>', guests: 1200.125, pets: false, room: ['sea', 'Attic'], day: '2027-03-04' };
    const { element } = await mountAlone({
      state: 'answered',
      values,
      fields: [...fields, { name: 'day', type: 'date' }],
    });
    expect(all(element, 'dd').map(textIn)).to.deep.equal([
      '<b>Plum</b>',
      '1,200.125',
      'No',
      'Sea view and Attic',
      'March 4, 2027',
    ]);
    await audit(element);
    await Object.assign(element, { request: ask({ state: 'cancelled', values }) }).updateComplete;
    expect(textIn(element)).to.equal('Which city? Not answered');
  });

  it('reads numbers as people write them', () => {
    const cases: [string, string, number?][] = [
      ['en', '1,500', 1500],
      ['en', '1,5', 1.5],
      ['en', '0,125', 0.125],
      ['en', '-1,234,567.5', -1234567.5],
      ['en-IN', '12,34,567', 1234567],
      ['de', '1,500', 1.5],
      ['de', '1.500,25', 1500.25],
      ['de', '1.5', 1.5],
      ['fr', '1\u202f500,5', 1500.5],
      ['ar', '١٬٢٣٤٫٥', 1234.5],
      ['fa', '۴۲', 42],
      ['ja', '－１２．５', -12.5],
      ['en', '1 2'],
      ['en', '0x10'],
      ['en', '1,2,3'],
      ['en', '1e999'],
      ['en', '9007199254740993'],
    ];
    for (const [lang, typed, value] of cases) expect(parseNumber(typed, lang), typed).to.equal(value);
  });
});
