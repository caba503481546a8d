import { expect, fixture, html } from '@open-wc/testing';
import { one, press, textIn, until } from '../../support/dom.js';
import { createHost } from '../../support/host.js';
import { mountReact, mountVue } from './frameworks.bundle.js';
import { mountPanel, openCard, shows, turn, write } from './support.js';

const file = (name) => `${location.origin}/backend/files/${name}`;
const requested = async () => (await fetch('/backend/requests')).json();

async function open(part, properties = {}) {
  const page = await mountPanel(turn('a', [part]), properties);
  await openCard(page);
  return page.panel;
}

describe('the views of an artifact', () => {
  beforeEach(requested);

  it('shows code as text, whatever fences it holds', async () => {
    const content = 'a = """\n```\n~~~~~~~~~~~~~~~~\n# not a heading <b>\n"""';
    const panel = await open(write({ path: 'src/a.py', content }));
    await until(() => one(panel, 'code.language-py')?.textContent === content);
  });

  it('shows an SVG as an image, which runs and loads nothing', async () => {
    const content = `<svg viewBox="0 0 9 9" onload="fetch('${file('ran')}')"><image href="${file('inner.svg')}"/></svg>`;
    const panel = await open(write({ title: 'a.svg', content }));
    await until(() => one(panel, 'img')?.naturalWidth);
    expect(one(panel, 'img').src).to.match(/^data:image\/svg/);
    expect(one(panel, 'image')).to.be.undefined;
    expect(await requested()).to.be.empty;
  });

  it('shows the source of an SVG that is broken', async () => {
    await shows(await open(write({ title: 'a.svg', content: '<svg><g>' })), 'This picture could not be shown.');
  });

  it('loads a remote picture only after a click, or by the page’s policy', async () => {
    const picture = (name) => ({ type: 'file', mediaType: 'image/png', url: file(name), artifact: true });
    const panel = await open(picture('asked.svg'));
    expect(one(panel, 'img')).to.be.undefined;
    await press(panel, `Load image from ${location.host}`);
    await until(() => one(panel, 'img')?.naturalWidth);
    panel.parentElement.remove();
    const allowed = await open(picture('allowed.svg'), { allowImage: () => true });
    await until(() => one(allowed, 'img')?.naturalWidth);
    expect(await requested()).to.deep.equal(['asked.svg', 'allowed.svg']);
  });

  it('downloads HTML as bytes that no browser opens as a page', async () => {
    const panel = await open(write({ title: '../index.html', content: '<p>Hi</p>' }));
    const { click } = HTMLAnchorElement.prototype;
    let link;
    HTMLAnchorElement.prototype.click = function () {
      link = { href: this.href, name: this.download };
    };
    await press(panel, 'Download').finally(() => (HTMLAnchorElement.prototype.click = click));
    const blob = await (await fetch(link.href)).blob();
    expect([link.name, blob.type, await blob.text()]).to.deep.equal([
      'index.html',
      'application/octet-stream',
      '<p>Hi</p>',
    ]);
  });

  for (const [name, mount] of Object.entries({ React: mountReact, Vue: mountVue })) {
    it(`can be a component of ${name}, in the light DOM, which keeps its state through a stream`, async () => {
      const host = createHost();
      const box: any = await fixture(html`<div style="display: flex; width: 760px; height: 400px"></div>`);
      const unmount = mount(box, host.store);
      await until(() => box.querySelector('ghost-chat')?.artifactCards);
      const stream = (data) => host.stream([{ type: 'data', name: 'sheet', data }]);
      stream('a,b');
      await press(box, 'a,b in blue 0');
      stream('a,b,c');
      await until(() => textIn(box.querySelector('ghost-panel button')) === 'a,b,c in blue 1');
      await press(box, 'Close');
      await until(() => !box.querySelector('ghost-panel button'));
      unmount();
    });
  }
});
