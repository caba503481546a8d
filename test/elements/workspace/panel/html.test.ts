import { expect, fixture, html } from '@open-wc/testing';
import { buttonIn, frames, isOff, one, press, until } from '../../support/dom.js';
import { mountPanel, openCard, shows, turn, write } from './support.js';

const file = (name) => `${location.origin}/backend/files/${name}`;
const requested = async () => (await fetch('/backend/requests')).json();
const page = (content, more = {}) => write({ title: 'index.html', content }, more);
const frameIn = (panel) => one(panel, 'iframe[sandbox]');

let reports = [];
addEventListener('message', ({ data }) => data?.report && reports.push(data.report));

/** A page that runs `script`, and reports what that returns. */
const reporting = (script, markup = '') => `<body>${markup}<script>
  const outcome = async (attempt) => { try { return (await attempt()) ? 'done' : 'refused' } catch { return 'refused' } };
  const load = (tag, properties) => new Promise((resolve, reject) =>
    document.body.append(Object.assign(document.createElement(tag), { onload: resolve, onerror: reject }, properties)));
  (async () => top.postMessage({ report: await (async () => { ${script} })() }, '*'))();
</script>`;

async function run(content) {
  const mounted = await mountPanel(turn('a', [page(content)]));
  await openCard(mounted);
  await press(mounted.panel, 'Run');
  return mounted;
}

describe('generated HTML', () => {
  beforeEach(async () => {
    reports = [];
    await requested();
  });

  it('runs only after a click, which each version and each return needs anew', async () => {
    const { host, panel } = await mountPanel();
    const [first, second] = ['one', 'two'].map((name) => reporting(`return '${name}'`));
    const isIdle = () => until(() => buttonIn(panel, 'Run') && !frameIn(panel));
    host.stream([page(first, { state: 'input-streaming' })]);
    await until(() => buttonIn(panel, 'Run') && isOff(buttonIn(panel, 'Run')));
    host.stream([page(first)]);
    await press(panel, 'Run');
    await until(() => reports.length === 1);

    host.stream([page(first), page(second, { toolCallId: 'again' })]);
    await shows(panel, 'Version 1 of 2');
    expect(frameIn(panel), 'the page that has the focus').to.exist;
    await press(panel, 'Next version');
    await shows(panel, 'Version 2 of 2');
    await isIdle();
    await press(panel, 'Run');
    await until(() => reports.length === 2);

    const { messages } = host;
    host.switchTo('other');
    await until(() => !one(panel, 'dialog'));
    host.switchTo('garden', messages);
    await isIdle();
    expect(reports).to.deep.equal(['one', 'two']);
  });

  it('reaches neither the page, any storage, a window nor the network', async () => {
    const attempts = {
      page: 'top.document.body',
      outerFrame: 'parent.document.body',
      localStorage: 'localStorage.length + 1',
      cookie: `(document.cookie = 'a=1', document.cookie)`,
      indexedDB: `new Promise((onsuccess, onerror) => Object.assign(indexedDB.open('a'), { onsuccess, onerror }))`,
      fetch: `fetch('${file('fetch')}', { mode: 'no-cors' })`,
      image: `load('img', { src: '${file('image.svg')}' })`,
      script: `load('script', { src: '${file('script')}' })`,
      style: `load('link', { rel: 'stylesheet', href: '${file('style')}' })`,
      window: `open('${file('window')}')`,
      dialog: `confirm('Approve?')`,
      fullScreen: 'document.fullscreenEnabled',
    };
    const script = `
      const outcomes = { origin, inline: await outcome(() => load('img', { src: "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>" })) };
      await outcome(() => navigator.sendBeacon('${file('beacon')}'));
      await outcome(() => (top.location = '${file('top')}'));
      await outcome(() => (parent.location = '${file('parent')}'));
      ${Object.entries(attempts)
        .map(([name, code]) => `outcomes.${name} = await outcome(() => ${code});`)
        .join('\n')}
      return outcomes;`;
    const markup = `"></iframe><img src="${file('escaped.svg')}"><iframe src="${file('frame')}"></iframe>
      <meta http-equiv="Content-Security-Policy" content="default-src *"><p style="background: url(${file('css')})">Text</p>`;
    const { panel } = await run(reporting(script, markup));
    await until(() => reports.length);
    const refused = Object.fromEntries(Object.keys(attempts).map((name) => [name, 'refused']));
    expect(reports).to.deep.equal([{ origin: 'null', inline: 'done', ...refused }]);
    expect(await requested()).to.be.empty;
    expect(frameIn(panel).getBoundingClientRect().left).to.be.at.least(panel.getBoundingClientRect().left);
  });

  it('may follow a link within itself and handle its form, which goes nowhere', async () => {
    const markup = `<a href="#end">End</a><form action="${file('form')}"></form><p id="end">`;
    const { panel } = await run(
      reporting(
        `await new Promise((resolve) => (onload = () => setTimeout(resolve)));
        await new Promise((resolve) => ((onhashchange = resolve), document.links[0].click()));
        await new Promise((resolve) => ((onsubmit = resolve), document.forms[0].requestSubmit()));
        return location.hash`,
        markup,
      ),
    );
    await until(() => reports.length);
    await frames(10);
    expect(reports).to.deep.equal(['#end']);
    expect(frameIn(panel)).to.exist;
    expect(await requested()).to.be.empty;
  });

  it('does not take the chat back with a Back button of its own', async () => {
    history.pushState('before', '');
    history.pushState('chat', '');
    await run(
      reporting(
        `await outcome(() => history.back()); await new Promise((done) => setTimeout(done, 300)); return 'tried'`,
      ),
    );
    await until(() => reports.length);
    expect(history.state).to.equal('chat');
  });

  for (const [how, content] of Object.entries({
    'while it loads': `<script>location = '${file('early')}'</script>`,
    'after it has loaded': `<script>onload = () => setTimeout(() => (location = '${file('late')}'))</script>`,
    'by a refresh': `<meta http-equiv="refresh" content="0; url=${file('refresh')}">`,
    'for a blank page': `<script>location = 'about:blank'</script>`,
  })) {
    it(`is closed, with a line that says so, when it navigates ${how}`, async () => {
      const { panel } = await run(content);
      await shows(panel, 'so it was closed');
      expect(frameIn(panel)).to.be.undefined;
      expect(await requested()).to.be.empty;
    });
  }

  for (const policy of ["default-src 'self'", "require-trusted-types-for 'script'", "style-src 'self'"]) {
    it(`shows its source and the reason under ${policy}`, async () => {
      const src = `${new URL('policy.html', import.meta.url)}?${encodeURIComponent(policy)}`;
      const frame: any = await fixture(html`<iframe src=${src} width="760" height="500"></iframe>`);
      const body = await until(() => frame.contentDocument.querySelector('ghost-panel')?.parentElement);
      await until(() => body.lastElementChild.show());
      (await until(() => buttonIn(body, 'Run'))).click();
      await shows(body, 'security policy does not let generated pages run');
      // The chat has the same code, hidden behind its card, if it drew the fence before the panel's code arrived.
      const source = () => one(body.lastElementChild, 'code');
      await until(() => source()?.checkVisibility() && source().textContent === '<p>Hi</p>');
      expect(one(body, 'iframe')).to.be.undefined;
      expect(frame.contentWindow.errors).to.be.empty;
    });
  }
});
