import { expect, fixture, html } from '@open-wc/testing';
import '../../../../elements/chat/suggestions/define.js';
import { audit } from '../../shared/i18n/audit.js';
import { all, key, press, record } from '../../support/dom.js';

describe('<ghost-suggestions>', () => {
  it('reports the full text of what is picked, and shows labels as text', async () => {
    const suggestions = ['<b>Plan</b> a trip', { label: 'Taxes', text: 'Explain my tax return' }, 'long'.repeat(40)];
    const element = await fixture(
      html`<ghost-suggestions suggestions=${JSON.stringify(suggestions)}></ghost-suggestions>`,
    );
    const picked = record(element, 'ghost-suggestion');
    await press(element, '<b>Plan</b> a trip');
    await key('Tab');
    await key('Enter');
    expect(picked).to.deep.equal([{ text: '<b>Plan</b> a trip' }, { text: 'Explain my tax return' }]);
    await audit(element);
  });

  for (const value of ['[]', '[null, ""]', '"text"', 'not JSON']) {
    it(`shows nothing for ${value}`, async () => {
      expect(all(await fixture(html`<ghost-suggestions suggestions=${value}></ghost-suggestions>`), '*')).to.be.empty;
    });
  }
});
