import { expect, fixture, html } from '@open-wc/testing';
import { audit } from '../../shared/i18n/audit.js';
import { mountChat } from '../../support/chat.js';
import { buttonIn, click, focused, isOff, key, press, record, textIn, until } from '../../support/dom.js';
import { message } from '../../support/host.js';

const mount = (): Promise<any> => fixture(html`<ghost-branch-picker index="1" count="3"></ghost-branch-picker>`);

describe('<ghost-branch-picker>', () => {
  it('asks for a neighbour, waits for the host, and keeps focus at the end', async () => {
    const picker = await mount();
    const asked = record(picker, 'ghost-branch');
    await press(picker, 'Previous version');
    expect(textIn(picker)).to.equal('2 / 3 Version 2 of 3');
    await key('Tab');
    await key('Enter');
    await Object.assign(picker, { index: 2 }).updateComplete;
    await key('Enter');
    expect(asked.map(({ index }) => index)).to.deep.equal([0, 2]);
    expect([focused().ariaLabel, isOff(focused())]).to.deep.equal(['Next version', true]);
    await audit(picker);
  });

  it('is silent while disabled, and empty with one version', async () => {
    const picker = await mount();
    const asked = record(picker, 'ghost-branch');
    await Object.assign(picker, { disabled: true }).updateComplete;
    await click(buttonIn(picker, 'Next version'));
    await Object.assign(picker, { count: 1 }).updateComplete;
    expect([asked, textIn(picker)]).to.deep.equal([[], '']);
  });

  it('points the other way right to left', async () => {
    const picker = await mount();
    const flipped = () =>
      ['Previous version', 'Next version'].map(
        (name) => getComputedStyle(buttonIn(picker, name).firstElementChild).scale !== 'none',
      );
    expect(flipped()).to.deep.equal([true, false]);
    picker.dir = 'rtl';
    expect(flipped()).to.deep.equal([false, true]);
  });

  it('hands focus to the picker of the version that replaces its message', async () => {
    const versions = [message('0', 'assistant', 'First'), message('1', 'assistant', 'Second')];
    const actions = ({ message }) => html`<ghost-branch-picker count="2" index=${message.id}></ghost-branch-picker>`;
    const { host, chat } = await mountChat({ messages: [versions[0]] }, { renderers: { actions } });
    chat.addEventListener('ghost-branch', ({ detail }) => host.set({ messages: [versions[detail.index]] }));
    await press(chat, 'Next version');
    await until(() => textIn(chat).includes('Version 2 of 2') && focused().ariaLabel === 'Next version');
  });

  it("works among a message's actions", async () => {
    const actions = ({ message }) =>
      html`<ghost-branch-picker count="2" message-id=${message.id}></ghost-branch-picker>`;
    const { chat } = await mountChat({ messages: [message('a', 'assistant', 'Hello')] }, { renderers: { actions } });
    const asked = record(chat, 'ghost-branch');
    await press(chat, 'Next version');
    expect(asked).to.deep.equal([{ index: 1, messageId: 'a' }]);
  });
});
