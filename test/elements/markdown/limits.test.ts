import { expect } from '@open-wc/testing';
import { all, one, set, show, textOf } from './support.js';

describe('runaway output', () => {
  it('formats a megabyte on one line', async () => {
    const element = await show(`${'Some words here. '.repeat(62_000)}**end**`, { hidden: true });
    expect(one(element, 'strong').textContent).to.equal('end');
    expect(textOf(element)).to.have.length(17 * 62_000 + 3);
  });

  it('formats 64 levels, and shows more as written with a notice', async () => {
    for (const marker of ['> ', '- ']) {
      expect(all(await show(`${marker.repeat(64)}a`), 'blockquote, li')).to.have.length(64);
      for (const depth of [65, 50_000]) {
        const element = await show(`${marker.repeat(depth)}a`, { hidden: true });
        expect(textOf(element)).to.equal(`${one(element, '[part=notice]').textContent}${marker.repeat(depth)}a`);
      }
    }
  });

  it('shows text past 2 MB as written, and formats again when it is replaced', async () => {
    const element = await show('**a**\n'.repeat(350_000), { hidden: true });
    expect(all(element, '[part=notice], strong')).to.have.length(1);
    await set(element, { text: '**a**' });
    expect(textOf(element)).to.equal('a');
  });
});

describe('hostile output', () => {
  it('makes no element, handler or address that could run script', async () => {
    const element = await show(
      [
        '<script>window.ran = 1</script> <img src=x onerror="window.ran = 1"> <svg onload="window.ran = 1">',
        '[a](javascript:ran=1) [b](JaVa&#x53;cript:ran=1) [c](java&Tab;script:ran=1) <javascript:ran=1> [d](data:text/html,x)',
        '![e](javascript:ran=1) [f] $\\href{javascript:ran=1}{x}$ $\\includegraphics{/x.png}$ [constructor] [__proto__]',
        '[f]: vbscript:ran',
        '```"><img/src=x>\n<script>\n```',
      ].join('\n\n'),
      { allowImage: () => true },
    );
    expect(all(element, 'script, img, svg, [href], [src], [onerror], [onload]')).to.eql([]);
    expect(window).not.to.have.property('ran');
  });

  it('leaves formulas that would expand without bound as source', async () => {
    const bomb = `$\\def\\a{${'x'.repeat(3000)}}${'\\a'.repeat(900)}$`;
    const deep = `$${'{'.repeat(1400)}x${'}'.repeat(1400)}^2$`;
    const element = await show(`${bomb}\n\n${deep}`);
    expect(textOf(element)).to.contain(bomb);
    expect(all(element, '*').length).to.be.below(300);
  });
});
