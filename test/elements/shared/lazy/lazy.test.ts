import { defineCE, expect, fixture } from '@open-wc/testing';
import { GhostComposer } from '../../../../elements/chat/composer/composer.js';
import { GhostInputRequest } from '../../../../elements/parts/input-request/input-request.js';
import { attached, file } from '../../chat/composer/support.js';
import { audit } from '../i18n/audit.js';
import { buttonIn, isOff, one, press, record, textIn, until } from '../../support/dom.js';

/** An element whose view cannot be fetched until `online` is set. */
function mountOffline(Base): Promise<any> {
  const tag = defineCE(
    class extends Base {
      importView() {
        return this.online ? super.importView() : Promise.reject(new TypeError('Failed to fetch'));
      }
    } as any,
  );
  return fixture(`<${tag}></${tag}>`);
}

const request = { type: 'input-request', requestId: 'r', revision: 0, prompt: 'Which city?', state: 'pending' };

describe('a view that loads on first need', () => {
  it('is not fetched before that, and is on screen when updateComplete resolves', async () => {
    const tag = defineCE(class extends GhostInputRequest {});
    const element: any = await fixture(`<${tag}></${tag}>`);
    const fetched = () => performance.getEntriesByType('resource').some(({ name }) => name.includes('request/view'));
    expect(fetched()).to.be.false;
    element.request = request;
    await element.updateComplete;
    expect(getComputedStyle(one(element, 'form')).paddingTop).to.equal('16px');
    await until(fetched);
  });

  it('leaves the question readable when it fails, and can be tried again', async () => {
    const element = await mountOffline(GhostInputRequest);
    const errors = record(element, 'ghost-error');
    await Object.assign(element, { request }).updateComplete;
    await Object.assign(element, { request: { ...request } }).updateComplete;
    expect(textIn(element)).to.include('Which city? This could not be loaded.');
    expect(errors).to.have.length(1);
    await audit(element);
    element.online = true;
    await press(element, 'Retry');
    await until(() => one(element, 'form'));
  });

  it('neither drops files nor sends without them, until the user gives them up', async () => {
    const composer = await mountOffline(GhostComposer);
    Object.assign(composer, { attachments: true, value: 'Read this' }).addFiles([file('a.txt')]);
    await composer.updateComplete;
    expect(textIn(composer)).to.include('a.txt').and.include('This could not be loaded.');
    expect(isOff(buttonIn(composer, 'Send'))).to.be.true;
    await press(composer, 'Cancel');
    expect(isOff(buttonIn(composer, 'Send'))).to.be.false;
    composer.addFiles([file('b.txt')]);
    await composer.updateComplete;
    composer.online = true;
    await press(composer, 'Retry');
    expect(await attached(composer)).to.deep.equal(['b.txt']);
  });
});
