import { expect, fixture, html } from '@open-wc/testing';
import '../../../../elements/chat/composer/define.js';
import { arabic, english, french, german, japanese, registerStrings, spanish } from '../../../../src/languages.js';
import { buttonIn } from '../../support/dom.js';

const placeholders = (text) => (text.match(/\{\w+\}/g) ?? []).sort();

describe('language packs', () => {
  for (const [lang, pack] of Object.entries({
    ar: arabic,
    de: german,
    en: english,
    es: spanish,
    fr: french,
    ja: japanese,
  })) {
    it(`${lang} has every key, the same placeholders and its plural forms`, () => {
      const rules = new Intl.PluralRules(lang);
      expect(pack).to.have.all.keys(Object.keys(english));
      for (const [key, source] of Object.entries(english)) {
        if (typeof source === 'string') {
          expect(pack[key], key).to.be.a('string').and.not.be.empty;
          expect(placeholders(pack[key]), key).to.deep.equal(placeholders(source));
          continue;
        }
        expect(pack[key], key).to.have.all.keys(rules.resolvedOptions().pluralCategories);
        for (const [form, text] of Object.entries(pack[key])) {
          // Arabic has a form each for exactly none, one and two, and says the number in the noun.
          const expected =
            lang === 'ar' && ['zero', 'one', 'two'].includes(form) ? source.other.replace('{count}', '') : source.other;
          expect(placeholders(text), `${key}.${form}`).to.deep.equal(placeholders(expected));
        }
      }
    });
  }

  it('apply from the first render when imported', async () => {
    registerStrings('ja', japanese);
    expect(buttonIn(await fixture(html`<ghost-composer lang="ja"></ghost-composer>`), '送信')).to.exist;
  });
});
