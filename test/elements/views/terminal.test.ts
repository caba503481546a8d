import { expect } from '@open-wc/testing';
import '../../../elements/parts/terminal/define.js';
import '../../../src/server.js';
import { all, buttonIn, key, one, press, textIn, until, wheel } from '../support/dom.js';
import { drag, mount, numbered, pasted, settled } from './support.js';

const fromEnd = (lines) => lines.scrollHeight - lines.scrollTop - lines.clientHeight;

describe('<ghost-terminal>', () => {
  it('shows the command, the exit code and coloured text, and copies clean text', async () => {
    const output = '1%\r\x1b[K\x1b[31mFAIL\x1b[m <b>a</b>\r\n';
    const terminal = await mount('ghost-terminal', { command: 'npm test', exitCode: 1, output });
    expect(textIn(terminal)).to.equal('npm test Exit code 1 FAIL <b>a</b>');
    const [red, green] = getComputedStyle(one(terminal, '.lines span')).color.match(/\d+/g).map(Number);
    expect(red).to.be.above(green * 2);
    await press(terminal, 'Copy output');
    expect(await pasted()).to.equal('FAIL <b>a</b>\n');
  });

  it('copies a selection with the lines that it has', async () => {
    const terminal = await mount('ghost-terminal', {
      output: 'a \x1b[1;32mgreen\x1b[m word \x1b[31mred\x1b[m\n\n'.repeat(7),
    });
    const { left, top, right, bottom } = one(terminal, '.head').getBoundingClientRect();
    await drag([left + 13, top + 10], [right - 30, bottom - 5]);
    await key('Control+c');
    expect((await pasted()).trim()).to.equal('a green word red\n\n'.repeat(7).trim());
  });

  it('claims no exit code that it was not given, and starts again for other output', async () => {
    const terminal = await mount('ghost-terminal', { output: '\x1b[1mone' });
    terminal.output = 'two';
    expect(textIn(await settled(terminal))).to.equal('Terminal output two');
    expect(one(terminal, '.lines span')).to.equal(undefined);
  });

  it('follows the end until the reader scrolls up, and then moves nothing', async () => {
    const terminal = await mount('ghost-terminal', { streaming: true, output: numbered(100) });
    const lines = one(terminal, '.lines');
    terminal.output = numbered(3000);
    await until(() => lines.textContent.includes('line 2999') && fromEnd(lines) < 2);
    await wheel(lines, -300);
    await until(() => buttonIn(terminal, 'Jump to latest'));
    const block = all(terminal, '.tail > div').at(-3);
    const place = block.offsetTop;
    terminal.output = numbered(9000);
    await settled(terminal);
    expect([block.isConnected, block.offsetTop]).to.eql([true, place]);
    expect(fromEnd(lines)).to.be.above(300);
    await press(terminal, 'Jump to latest');
    await until(() => lines.textContent.includes('line 8999') && fromEnd(lines) < 2);
  });

  for (const [name, output] of [
    ['many lines', `first\n${numbered(50_000)}last`],
    ['one huge line', `first${'x'.repeat(600_000)}last`],
  ])
    it(`draws the start and the end of ${name}, and downloads all`, async () => {
      const terminal = await mount('ghost-terminal', { output: `\x1b[32m${output}` });
      expect(textIn(one(terminal, '.lines'))).to.match(/^first.*is not shown.*last$/);
      expect(one(terminal, '.lines').textContent.length).to.be.below(60_000);
      const { click } = HTMLAnchorElement.prototype;
      let address;
      HTMLAnchorElement.prototype.click = function () {
        address = this.href;
      };
      buttonIn(terminal, 'Download all').click();
      HTMLAnchorElement.prototype.click = click;
      expect((await (await fetch(address)).text()) === output).to.equal(true);
    });
});

it('<ghost-value> shows no escape code', async () => {
  expect(textIn(await mount('ghost-value', { value: { out: '\x1b[31mFAIL\x1b[0m' } }))).to.equal('{ "out": "FAIL" }');
});

for (const [name, value] of [
  ['lines', `${numbered(20, 'word '.repeat(20))}end`],
  ['one line', 'a few words '.repeat(150).trim()],
  ['one word', `${'😀x'.repeat(20)}${'y'.repeat(1600)}`],
])
  it(`<ghost-value> copies a long text of ${name} as it is`, async () => {
    const text = one(await mount('ghost-value', { value }), 'pre');
    text.style.cssText = 'max-height: none; line-height: 13px';
    const { left, top, right, bottom } = text.getBoundingClientRect();
    await drag([left + 13, top + 14], [right - 14, bottom - 14]);
    await key('Control+c');
    expect((await pasted()).trim()).to.equal(value);
    expect(text.textContent).to.equal(value);
  });
