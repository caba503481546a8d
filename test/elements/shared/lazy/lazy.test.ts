// The server really refuses each chunk here, because a browser may remember a failed import().
import { expect, fixture, html } from '@open-wc/testing';
import '../../../../src/index.js';
import { attached, file } from '../../chat/composer/support.js';
import { buttonIn, isOff, one, press, record, refuse, textIn, until } from '../../support/dom.js';
import { audit } from '../i18n/audit.js';

const request = { type: 'input-request', requestId: 'r', revision: 0, prompt: 'Which city?', state: 'pending' };

describe('a chunk that fails to load', () => {
  afterEach(() => refuse());

  it('leaves a question readable, is reported once, and arrives on a later attempt', async () => {
    await refuse('parts/templates');
    const element: any = await fixture(html`<ghost-input-request></ghost-input-request>`);
    const errors = record(element, 'ghost-error');
    await Object.assign(element, { request }).updateComplete;
    await Object.assign(element, { request: { ...request } }).updateComplete;
    expect(textIn(element)).to.include('Which city? This could not be loaded.');
    await audit(element);
    await press(element, 'Retry');
    await element.updateComplete;
    expect(errors).to.have.length(1);
    await refuse();
    buttonIn(element, 'Retry')?.click();
    await element.updateComplete;
    expect(getComputedStyle(one(element, 'form')).paddingTop).to.equal('16px');
  });

  it('neither drops files nor sends without them, until the user gives them up', async () => {
    await refuse('attachments/tray');
    const composer: any = await fixture(html`<ghost-composer attachments value="Read this"></ghost-composer>`);
    composer.addFiles([file('a.txt')]);
    await composer.updateComplete;
    expect(textIn(composer)).to.include('a.txt').and.include('This could not be loaded.');
    expect(isOff(buttonIn(composer, 'Send'))).to.be.true;
    await press(composer, 'Cancel');
    expect(isOff(buttonIn(composer, 'Send'))).to.be.false;
    composer.addFiles([file('b.txt')]);
    await composer.updateComplete;
    await refuse();
    buttonIn(composer, 'Retry')?.click();
    expect(await attached(composer)).to.deep.equal(['b.txt']);
  });

  it('shows a formula as its source, and typesets it once math is served again', async () => {
    await refuse('extras/math');
    const markdown: any = await fixture(html`<ghost-markdown text="So $$x^2$$ it is."></ghost-markdown>`);
    await markdown.updateComplete;
    expect([textIn(markdown).includes('x^2'), one(markdown, 'math')]).to.deep.equal([true, undefined]);
    await refuse();
    await until(() => one(markdown, 'math'));
  });

  it('shows English until the language pack is served again', async () => {
    await refuse('packs/de');
    const composer = await fixture(html`<ghost-composer lang="de"></ghost-composer>`);
    await import('../../../../elements/shared/i18n/packs/de.js').then(
      () => expect.fail('The pack was served.'),
      Boolean,
    );
    expect(buttonIn(composer, 'Send')).to.exist;
    await refuse();
    await until(() => buttonIn(composer, 'Senden'));
  });
});
