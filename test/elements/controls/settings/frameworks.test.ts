import { fixture, html } from '@open-wc/testing';
import '../../../../elements/controls/select/define.js';
import '../../../../elements/controls/switch/define.js';
import { shows } from '../../chat/composer/support.js';
import { click, one, type } from '../../support/dom.js';
import { svelte, vue } from './frameworks.bundle.js';

describe('<ghost-select> and <ghost-switch>', () => {
  for (const [name, draw] of Object.entries({ Vue: vue, Svelte: svelte })) {
    it(`are bound both ways in ${name}`, async () => {
      const root = await fixture(html`<div></div>`);
      draw(root);
      const state = () => [one(root, 'output').value, one(root, 'select')?.value, one(root, 'input')?.checked];
      await shows(state, ['large true', 'large', true]);
      one(root, 'select').focus();
      await type('s');
      await click(one(root, 'input'));
      await shows(state, ['small false', 'small', false]);
      await click(one(root, 'button'));
      await shows(state, ['large true', 'large', true]);
    });
  }
});
