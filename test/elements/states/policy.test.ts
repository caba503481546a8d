import { expect } from '@open-wc/testing';
import { exhibits } from '../../../demo/gallery/states/index.js';
import { all, frames, one, until } from '../support/dom.js';
import { openPage } from './page.js';

const LOOK = ['display', 'color', 'background-color', 'font-size', 'text-align', 'padding-left', 'width', 'height'];

function lookOf(stages) {
  return stages.flatMap((stage) =>
    all(stage, ':not(style, path, .spacer, [aria-live] *)').map((element) => {
      const style = getComputedStyle(element);
      return `${stage.id} ${element.localName} ${LOOK.map((name) => style.getPropertyValue(name))}`;
    }),
  );
}

describe('under a strict content security policy with Trusted Types', () => {
  let strict, free;
  const requests = [];

  before(async () => {
    [strict, free] = await Promise.all([openPage('strict'), openPage('plain')]);
    const observer = new strict.view.PerformanceObserver((list) => requests.push(...list.getEntries()));
    observer.observe({ type: 'resource', buffered: true });
  });
  after(() => [strict, free].forEach((page) => page.close()));

  for (const { tag } of exhibits) {
    it(`every state of ${tag} looks as it does without one`, async () => {
      const guarded = strict.scenes(tag);
      for await (const plain of free.scenes(tag)) {
        // The strict page may take the focus, so a scene that holds it is recorded first.
        const recorded = plain[0].contains(free.view.document.activeElement) && lookOf(plain);
        const { value: stages } = await guarded.next();
        const differences = () => {
          const [actual, expected] = [lookOf(stages), recorded || lookOf(plain)];
          return actual.length === expected.length ? actual.filter((look, index) => look !== expected[index]) : actual;
        };
        // Pictures and lazy views arrive in their own time. If the wait fails, the assertion says what differs.
        await until(() => !differences().length).catch(() => expect(differences().join('\n')).to.equal(''));
      }
      expect([...strict.violations, ...strict.errors]).to.eql([]);
    });
  }

  it('the composer grows to five lines', async () => {
    const { states } = exhibits.find(({ tag }) => tag === 'ghost-composer');
    const stages = await strict.show(
      'ghost-composer',
      states.filter(({ name }) => /^(Empty|Five lines)$/.test(name)),
    );
    const [empty, grown] = stages.map((stage) => one(stage, 'textarea'));
    expect(grown.clientHeight - empty.clientHeight).to.be.closeTo(
      4 * parseFloat(getComputedStyle(grown).lineHeight),
      1,
    );
  });

  it('nothing was requested but modules, and the files that the page named', async () => {
    await frames();
    const own = /^\/.*\.([jt]s|mjs)$|\/((page|stage|paper|terminal)\.css|coast\.svg|chime\.wav|favicon\.ico)$/;
    const addresses = requests.map(({ name }) => new URL(name));
    expect(addresses).not.to.be.empty;
    expect(addresses.filter(({ origin, pathname }) => origin !== location.origin || !own.test(pathname))).to.eql([]);
    expect(strict.violations).to.eql([]);
  });

  it('a picture that the policy refuses becomes a card', async () => {
    const url = 'data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==';
    const properties = { file: { type: 'file', mediaType: 'image/gif', name: 'dot.gif', url } };
    const [stage] = await strict.show('ghost-file', [{ name: 'Refused', shows: 'a[download]', properties }]);
    expect(one(stage, 'a').textContent).to.contain('dot.gif');
    // This also shows that the policy is in force, and that violations are seen.
    await until(() => strict.violations.length);
    expect(strict.violations.splice(0).join()).to.match(/^img-src data/);
  });
});
