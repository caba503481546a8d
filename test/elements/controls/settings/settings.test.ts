import { expect, fixture, html } from '@open-wc/testing';
import '../../../../elements/controls/select/define.js';
import '../../../../elements/controls/switch/define.js';
import { history, mountChat } from '../../support/chat.js';
import { buttonIn, click, key, one, press, type, until } from '../../support/dom.js';
import { message, pending } from '../../support/host.js';

async function mountForm() {
  const form: any = await fixture(html`
    <form>
      <fieldset>
        <label for="model">Model</label>
        <ghost-select id="model" name="model">
          <option value="small">Small</option>
          <optgroup label="Slower"><option value="large" selected>Large</option></optgroup>
        </ghost-select>
        <ghost-switch id="search" name="search"></ghost-switch>
        <label for="search">Search</label>
      </fieldset>
    </form>
  `);
  const [select, toggle] = form.querySelectorAll('[name]');
  await Promise.all([select.updateComplete, toggle.updateComplete]);
  return { form, select, toggle, data: () => Object.fromEntries(new FormData(form)) };
}

describe('<ghost-select> and <ghost-switch>', () => {
  it('take part in a form: its data, events, labels, reset and fieldset', async () => {
    const { form, select, toggle, data } = await mountForm();
    const heard = [];
    for (const name of ['input', 'change'])
      form.addEventListener(name, ({ target }) => heard.push([name, target.checked ?? target.value]));
    expect(data()).to.deep.equal({ model: 'large' });
    expect([one(select, 'select').ariaLabel, one(toggle, 'input').ariaLabel]).to.deep.equal(['Model', 'Search']);

    select.focus();
    await type('s');
    await until(() => heard.length === 2);
    await click(form.querySelector('[for="search"]'));
    await until(() => heard.length === 4);
    expect(heard.flat()).to.deep.equal(['input', 'small', 'change', 'small', 'input', true, 'change', true]);
    expect(data()).to.deep.equal({ model: 'small', search: 'on' });

    form.reset();
    expect(data()).to.deep.equal({ model: 'large' });
    form.firstElementChild.disabled = true;
    await until(() => one(select, 'select').disabled && one(toggle, 'input').disabled);
  });

  it('turns once for each click or Space', async () => {
    const { toggle } = await mountForm();
    await click(one(toggle, 'input'));
    await until(() => toggle.checked);
    toggle.focus();
    await key('Space');
    await until(() => !toggle.checked);
  });

  it('chooses a value that was set before its option came', async () => {
    const { select, data } = await mountForm();
    select.value = 'huge';
    expect(select.value).to.equal('large');
    select.append(new Option('Huge', 'huge'));
    await until(() => data().model === 'huge' && one(select, 'select').value === 'huge');
    expect(one(select, '[part="control"]').textContent.trim()).to.equal('Huge');
  });
});

describe('the named controls in the tools slot', () => {
  it('are the fields of a message', async () => {
    const { host, chat } = await mountChat();
    chat.innerHTML = `
      <ghost-select slot="tools" name="model"><option>small</option></ghost-select>
      <ghost-switch slot="tools" name="search"></ghost-switch>
      <div slot="tools" hidden>
        <input name="tone" value="dry"> <input type="checkbox" name="think" checked>
        <input type="radio" name="effort" value="low" checked> <input type="radio" name="effort" value="high">
        <input type="checkbox" name="sources" value="web" checked> <input type="checkbox" name="sources" value="mail">
        <select name="tags" multiple><option selected>a</option><option>b</option></select>
        <input name="off" disabled> <button name="go"></button> <input value="unnamed"> <a name="anchor"></a>
      </div>`;
    await chat.composer.send('Hello');
    expect(host.calls[0].fields).to.deep.equal({
      ...{ model: 'small', search: false, tone: 'dry', think: true },
      ...{ effort: 'low', sources: ['web'], tags: ['a'] },
    });
  });

  it('go with a retry and an edit as they are shown then', async () => {
    const { host, chat } = await mountChat({ messages: history(1, 2) });
    chat.innerHTML = '<input slot="tools" name="model" value="large">';
    await until(() => buttonIn(chat, 'Retry'));
    await press(chat, 'Retry');
    chat.firstChild.value = 'huge';
    await press(chat, 'Edit');
    await press(chat, 'Save');
    await until(() => host.calls.length === 2);
    expect(host.calls.map(({ name, fields }) => `${name} ${fields.model}`)).to.deep.equal(['retry large', 'edit huge']);
  });

  it('go with a decision and an answer, for a turn that began before a reload', async () => {
    const question = { type: 'input-request', requestId: 'q', revision: 0, prompt: 'Which bed?', state: 'pending' };
    const { host, chat } = await mountChat({ messages: [message('r', 'assistant', [pending('water'), question])] });
    chat.innerHTML = '<input slot="tools" name="model" value="large">';
    await until(() => buttonIn(chat, 'Approve')?.click() ?? host.calls.length);
    (await until(() => one(one(chat, 'ghost-input-request'), 'input, textarea'))).focus();
    await type('North');
    await until(() => host.calls.length > 1 || void one(one(chat, 'ghost-input-request'), 'form').requestSubmit());
    expect(host.calls.map(({ name, fields }) => `${name} ${fields.model}`)).to.deep.equal([
      'approval large',
      'answer large',
    ]);
  });
});
