import { expect, fixture, html } from '@open-wc/testing';
import { mountChat } from '../../support/chat.js';
import { all, buttonIn, focused, isOff, key, one, press, record, textIn, until } from '../../support/dom.js';
import { message, pending } from '../../support/host.js';

const mount = (part) => fixture(html`<ghost-tool-approval style="width: 500px" .tool=${part}></ghost-tool-approval>`);
const shows = (root, text) => until(() => root && textIn(root).includes(text), `the text ${text}`);
const namesIn = (card) => all(card, 'dt').map(({ textContent }) => textContent.trim());
const valuesIn = (card) => all(card, 'dd pre').map(textIn);
const edit = { file_path: 'a.txt', old_string: 'red', new_string: 'green', replace_all: true };

describe('an approval of an edit', () => {
  it("shows the diff with the tool's name and every argument, and the diff follows the reader's edit", async () => {
    const card = await mount(
      pending('Edit', edit, { editable: ['new_string'], patch: '@@ -7 +7 @@\n-dark red\n+dark green\n' }),
    );
    const decisions = record(card, 'ghost-approval');
    await shows(await until(() => one(card, 'ghost-diff')), 'dark');
    expect(namesIn(card)).to.deep.equal(['file_path', 'replace_all', 'old_string, new_string']);
    expect(textIn(card)).to.include('Edit to run?');

    await press(card, 'Edit');
    const field = await until(() => one(card, 'textarea'));
    field.value = 'blue';
    field.dispatchEvent(new Event('input'));
    await press(card, 'Save');
    const diff = await until(() => one(card, 'ghost-diff'));
    await shows(diff, 'blue');
    expect(textIn(diff)).not.to.include('green');
    expect(textIn(all(card, 'dd').at(-1))).to.equal('In the diff above Edited Show as text');
    await press(card, 'Approve');
    expect(decisions[0].input).to.deep.equal({ new_string: 'blue' });
  });

  it('does not repeat the texts that its diff draws, until the reader asks for them', async () => {
    const card = await mount(pending('Edit', edit));
    await until(() => !isOff(buttonIn(card, 'Approve')));
    expect(valuesIn(card)).to.deep.equal(['a.txt', 'true']);
    buttonIn(card, 'Show as text').focus();
    await key('Enter');
    await until(() => valuesIn(card).length === 4);
    expect([namesIn(card), valuesIn(card)]).to.deep.equal([Object.keys(edit), ['a.txt', 'red', 'green', 'true']]);
    expect(focused().part.contains('approval')).to.equal(true);
  });

  for (const [what, call, values] of [
    ['a patch', pending('apply_patch', { patch: '@@ -1 +1 @@\n-a\n+b\n' }), []],
    ["a new file in the server's patch", pending('write', { content: 'a\n  b\n' }, { patch: '@@\n+a\n+  b\n' }), []],
    [
      "a text that the server's patch lacks",
      pending('Edit', edit, { patch: '@@\n-red\n+blue\n' }),
      ['a.txt', 'green', 'true'],
    ],
    ["a patch beside the server's own", pending('apply_patch', { patch: '-a' }, { patch: '@@\n-b\n' }), ['-a']],
    ['a text that another argument has too', pending('Edit', { ...edit, run: 'red' }), ['a.txt', 'red', 'true', 'red']],
  ]) {
    it(`leaves out only what the diff draws, given ${what}`, async () => {
      const card = await mount(call);
      await until(() => one(card, 'ghost-diff') && !isOff(buttonIn(card, 'Approve')));
      expect(valuesIn(card)).to.deep.equal(values);
    });
  }

  it('keeps every text while its fields hide the diff', async () => {
    const card = await mount(pending('Edit', edit, { editable: ['new_string'] }));
    await press(card, 'Edit');
    await until(() => one(card, 'textarea'));
    expect(valuesIn(card)).to.deep.equal(['a.txt', 'red', 'true']);
  });

  for (const more of [{ path: 'b.txt' }, { newString: 'blue' }, { patch: '@@ -1 +1 @@\n-a\n+b\n' }]) {
    it(`has no diff if a further argument, ${Object.keys(more)[0]}, says something else`, async () => {
      const card = await mount(pending('Edit', { ...edit, ...more }));
      await until(() => !isOff(buttonIn(card, 'Approve')));
      expect([all(card, 'ghost-diff').length, all(card, 'dt').length]).to.deep.equal([0, 5]);
    });
  }

  it('cannot be approved while its diff is cut short', async () => {
    const patch = `@@ -0,0 +1,6000 @@\n${'+a\n'.repeat(6000)}`;
    const card = await mount(pending('write', {}, { patch }));
    await shows(card, 'Show all of it before you approve.');
    await until(() => !isOff(buttonIn(card, 'Deny')));
    expect(isOff(buttonIn(card, 'Approve'))).to.equal(true);
    all(one(card, 'ghost-diff'), 'button')
      .find((button) => /^Show all/.test(textIn(button)))
      .click();
    await until(() => !isOff(buttonIn(card, 'Approve')));
  });
});

describe('an approval', () => {
  it('says what Always allow covers', async () => {
    const choices = [{ id: 'always', label: 'Always allow', covers: ['bash: git \u202e*'] }];
    const card = await mount(pending('bash', { command: 'git status' }, { choices }));
    const decisions = record(card, 'ghost-approval');
    expect(textIn(card)).to.match(/“Always allow” also covers later calls that match: bash: git ?U\+202E ?\*/);
    await press(card, 'Always allow');
    expect(decisions[0]).to.include({ approved: true, choiceId: 'always' });
  });

  it("is still asked for if the page's renderer throws", async () => {
    const { chat, host } = await mountChat(
      { messages: [message('m', 'assistant', [pending('pay')])] },
      { renderers: { 'tool:pay': ({ part }) => part.output.total } },
    );
    await press(chat, 'Approve');
    expect(host.calls[0].approved).to.equal(true);
  });

  it('shows slotted content above its buttons', async () => {
    const card = await fixture(
      html`<ghost-tool-approval .tool=${pending('pay')}><p>This costs €5.</p></ghost-tool-approval>`,
    );
    await until(() => /This costs €5\..*Approve/.test(textIn(card)));
  });

  it("in a chat shows what the approval renderer draws, in the page's DOM", async () => {
    const renderers = { approval: ({ part }) => html`<p id="cost">This costs €${part.input.amount}.</p>` };
    const { chat } = await mountChat(
      { messages: [message('m', 'assistant', [pending('pay', { amount: 5 })])] },
      { renderers },
    );
    await until(() => /This costs €5\..*Approve/.test(textIn(one(chat, 'ghost-tool-approval') ?? chat)));
    expect(chat.querySelector('#cost').checkVisibility()).to.equal(true);
  });
});
