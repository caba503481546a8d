import { expect } from '@open-wc/testing';
import { until } from '../support/dom.js';
import { all, one, rootOf, show } from './support.js';

const raw = String.raw;

async function narrow(text) {
  const element = await show(text);
  element.style.width = '360px';
  return element;
}

function linesOf(node) {
  const range = new Range();
  range.selectNodeContents(node);
  return new Set([...range.getClientRects()].map(({ bottom }) => Math.round(bottom / 8))).size;
}

const scrolls = (node) => node.scrollWidth > node.clientWidth;

describe('in a 360 px panel', () => {
  it('a table keeps readable columns and scrolls', async () => {
    for (const [short, long] of [
      ['每月价格', '不支持多人协作，也不支持离线使用和导出文件'],
      ['Weekday mail', 'It is cheap, but it has no sharing and no export'],
    ]) {
      const element = await narrow(
        `${`| ${short} `.repeat(6)}|\n${'|-'.repeat(6)}|\n${`| ${short} | ${long} `.repeat(3)}|`,
      );
      const [first, second] = all(element, 'td');
      expect(linesOf(first)).to.equal(1);
      expect(linesOf(second)).to.be.within(2, 4);
      expect(scrolls(one(element, '.table'))).to.equal(true);
      expect(scrolls(rootOf(element))).to.equal(false);
    }
  });

  it('only a table that scrolls fades at its edge', async function () {
    if (!CSS.supports('animation-timeline: scroll()')) this.skip();
    const element = await narrow(`${'| Weekday mail '.repeat(6)}|\n${'|-'.repeat(6)}|\n\n| a |\n|-|`);
    const [wide, small] = all(element, '.table').map((table) => getComputedStyle(table));
    await until(() => wide.maskImage.includes('gradient'));
    expect(small.maskImage).to.equal('none');
  });

  it('a small table fits', async () => {
    const element = await narrow(`| Name | Note |\n|-|-|\n| Basic | ${'Some words. '.repeat(20)} |`);
    expect(scrolls(one(element, '.table'))).to.equal(false);
  });

  for (const rows of [2, 80]) {
    it(`no number or address breaks or overlaps after ${rows} rows, and the columns line up`, async () => {
      const cells = [
        '1 234 567 890 123.45 kWh',
        'https://example.com/a-b/c-d',
        'first-last@mail.example.com',
        'It was long due on 2024-01-15 at noon',
      ];
      const element = await narrow(`|a|b|c|d|\n|-|-|-|-|\n${'|1|2|3|4|\n'.repeat(rows)}|${cells.join('|')}|`);
      const last = all(element, 'tr:last-child > *').slice(-4);
      expect([...last.slice(0, 3), last[3].querySelector('span')].map(linesOf)).to.eql([1, 1, 1, 1]);
      expect(last.some(scrolls)).to.equal(false);
      expect(
        new Set(all(element, 'tr > :last-child').map((cell) => Math.round(cell.getBoundingClientRect().left))).size,
      ).to.equal(1);
    });
  }

  it('a long formula scrolls, from its first symbol on', async () => {
    const sum = Array.from({ length: 30 }, (_, index) => `a_${index % 10}`).join(' + ');
    const element = await narrow(raw`$$\frac{${sum}}{2}$$ and $\frac{${sum}}{2}$ and $${sum}$`);
    const frames = all(element, '[part=math]');
    for (const frame of frames.slice(0, 2)) {
      expect(scrolls(frame) && frame.tabIndex === 0).to.equal(true);
      expect(frame.querySelector('mi').getBoundingClientRect().left).to.be.at.least(frame.getBoundingClientRect().left);
    }
    const { right } = element.getBoundingClientRect();
    for (const frame of frames) expect(frame.getBoundingClientRect().right).to.be.at.most(right + 1);
  });

  it('a boxed sentence wraps', async () => {
    const sentence = 'The second train arrives first, because it leaves earlier and makes fewer stops';
    const element = await narrow(raw`\[\boxed{\text{${sentence}}}\] In short: $\boxed{\text{${sentence}}}$`);
    for (const frame of all(element, '[part=math]'))
      expect(frame.textContent.replaceAll('\xa0', ' ')).to.equal(sentence);
    const { right } = element.getBoundingClientRect();
    expect(Math.max(...all(element, 'mtext').map((word) => word.getBoundingClientRect().right))).to.be.at.most(right);
  });
});

it('stretches a brace over its rows, on a device with a math font', async function () {
  const element = await show(raw`$$g = \begin{cases} 1 & q > 0 \\ 2 & q = 0 \\ 0 & q < 0 \end{cases}$$`);
  const canvas = document.createElement('canvas').getContext('2d');
  const widthIn = (font) => ((canvas.font = `16px ${font}`), canvas.measureText('width').width);
  const isInstalled = (name) => widthIn(`"${name}", monospace`) !== widthIn('monospace');
  if (!['Cambria Math', 'STIX Two Math', 'Latin Modern Math', 'DejaVu Math TeX Gyre'].some(isInstalled)) this.skip();
  const brace = all(element, 'mo').find((operator) => operator.textContent === '{');
  expect(brace.getBoundingClientRect().height).to.be.above(one(element, 'mtable').getBoundingClientRect().height * 0.8);
});
