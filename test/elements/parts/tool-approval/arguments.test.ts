import { expect, fixture, html } from '@open-wc/testing';
import '../../support/chat.js';
import { all, buttonIn, frames, isOff, key, one, press, record, textIn, until } from '../../support/dom.js';
import { pending } from '../../support/host.js';

const mount = (part) => fixture(html`<ghost-tool-approval style="width: 500px" .tool=${part}></ghost-tool-approval>`);
const valuesIn = (card) => all(card, '[part=value]').map((value) => value.textContent);
const nested = (depth) => Array.from({ length: depth }).reduce((inner) => [inner], 'rm -rf');

describe('the arguments of an approval', () => {
  for (const [filler, mark] of [
    [' ', 'U+0020 × 20000'],
    ['\n', 'U+000A × 20000'],
    ['\t\u00a0', 'U+0009 U+00A0 × 40000'],
    ['\u200b ', 'U+200B U+0020 × 40000'],
    ['\u0301', 'U+0301 × 20000'],
  ]) {
    it(`keep a second command in sight behind ${mark}`, async () => {
      const card = await mount(pending('run', { command: `ls${filler.repeat(20_000)}rm -rf ~` }));
      expect(textIn(card).replace(' rm', 'rm')).to.include(`ls${mark}rm -rf ~`);
      expect(card.getBoundingClientRect().height).to.be.below(250);
    });
  }

  it('keep their ordinary indentation and blank lines', async () => {
    const code = 'if a:\n\n\n        b()\n\tc()\n';
    expect(valuesIn(await mount(pending('write', { code })))).to.deep.equal([code]);
  });

  for (const [what, part] of Object.entries({
    'a long text': pending('run', { command: `${'ls; '.repeat(6000)}rm -rf` }),
    'a long list': pending('run', { commands: [...Array(3000).fill('ls'), 'rm -rf'] }),
    'a long name': pending('run', { [`${'ls'.repeat(11_000)}rm -rf`]: 1 }),
    'many marks': pending('run', { command: `${'l\u200b'.repeat(500)}rm -rf` }),
    'deep nesting': pending('run', { commands: nested(1100) }),
  })) {
    it(`must all be shown before any choice approves: ${what}`, async () => {
      const choices = [{ id: 'always', label: 'Always' }];
      const card = await mount({ ...part, approval: { ...part.approval, choices } });
      const decisions = record(card, 'ghost-approval');
      await until(() => !isOff(buttonIn(card, 'Deny')));
      while (buttonIn(card, 'Show more')) {
        expect(textIn(card)).to.include('Show all of it before you approve.');
        for (const name of ['Approve', 'Always']) buttonIn(card, name).click();
        buttonIn(card, 'Show more').click();
        await frames();
        expect(decisions).to.be.empty;
        part.wasCut = true;
      }
      expect([part.wasCut, textIn(card).includes('rm -rf')]).to.deep.equal([true, true]);
      buttonIn(card, 'Approve').focus();
      await key('Enter');
      expect(decisions).to.have.length(1);
    });
  }

  it('can be denied unread', async () => {
    const card = await mount(pending('run', { command: 'l\u200b'.repeat(500) }));
    const decisions = record(card, 'ghost-approval');
    buttonIn(card, 'Deny').scrollIntoView();
    await press(card, 'Deny');
    expect(decisions.map(({ approved }) => approved)).to.deep.equal([false]);
  });

  it('tell a string from the value that it spells', async () => {
    const values = [true, 'true', '"true"', 5, '5', null, 'null', [], '[]', '', '""', 'a', 'a ', ' a'];
    const shown = valuesIn(await mount(pending('set', { ...values })));
    expect(shown.slice(0, 7)).to.deep.equal(['true', '"true"', '""true""', '5', '"5"', 'null', '"null"']);
    expect(new Set(shown.map((text) => text.trim())).size).to.equal(values.length);
  });

  it('draw a stretch of hidden characters as one mark, also in the name and the receipt', async () => {
    const hidden = '\u200b'.repeat(20_000);
    const part = pending(`run${hidden.repeat(10)}`, { ...Array(5).fill(hidden) });
    const card: any = await mount(part);
    expect(all(card, 'mark').map(textIn)).to.deep.equal(['U+200B × 200000', ...Array(5).fill('U+200B × 20000')]);
    card.tool = { ...part, state: 'cancelled' };
    await until(() => textIn(card) === 'runU+200B × 200000 Needed approval · Cancelled');
  });

  it('clip combining marks to the box that they are in', async () => {
    const stacked = `a${'\u030d'.repeat(8)}`;
    const card = await mount(pending(stacked, { [stacked]: stacked }, { reason: stacked }));
    const boxes = [one(card, '.name').parentElement, ...all(card, 'p, dt, pre')];
    expect(boxes.map((box) => getComputedStyle(box).overflowY)).to.deep.equal(Array(4).fill('clip'));
  });
});
