import { expect, fixture, html } from '@open-wc/testing';
import '../../../../elements/workspace/thread-list/define.js';
import { audit } from '../../shared/i18n/audit.js';
import {
  all,
  buttonIn,
  click,
  focused,
  frames,
  key,
  one,
  press,
  record,
  textIn,
  type,
  until,
  wheel,
} from '../../support/dom.js';

const few = [{ id: 'a', title: 'Garden plans' }, { id: 'b', title: 'Café in İzmir' }, { id: 'c' }];
const many = Array.from({ length: 5000 }, (_, index) => ({ id: `t${index}`, title: `Thread ${index}` }));

async function mount(threads, selected?, style = 'height: 400px') {
  const list: any = await fixture(
    html`<ghost-thread-list style=${style} .threads=${threads} .selected=${selected}></ghost-thread-list>`,
  );
  await frames();
  const [selects, news, renames, deletes] = ['select', 'new', 'rename', 'delete'].map((name) =>
    record(list, `ghost-thread-${name}`),
  );
  return { list, selects, news, renames, deletes };
}

const titles = (list) => all(list, 'li bdi').map(textIn);

function isInView(list, title) {
  const box = one(list, '[part="list"]').getBoundingClientRect();
  const row = buttonIn(list, title)?.getBoundingClientRect();
  return !!row && row.top >= box.top - 1 && row.bottom <= box.bottom + 1;
}

describe('<ghost-thread-list>', () => {
  it('reports a pick and a new chat, and marks only what the host has selected', async () => {
    const { list, selects, news } = await mount(few, 'a');
    expect(titles(list)).to.deep.equal(['Garden plans', 'Café in İzmir', 'Untitled']);
    await press(list, 'Untitled');
    await press(list, 'New chat');
    expect([selects, news]).to.deep.equal([[{ threadId: 'c' }], [{}]]);
    expect(all(list, '[aria-current]').map(textIn)).to.deep.equal(['Garden plans']);
    await audit(list);
  });

  it('searches by every word, whatever the case or accents', async () => {
    const { list } = await mount(few);
    await click(one(list, 'input'));
    await type('izmir CAFE');
    expect(titles(list)).to.deep.equal(['Café in İzmir']);
    expect(textIn(one(list, '[role="status"]'))).to.equal('1 chat found');
    await type('(');
    expect(textIn(one(list, '[part="empty"]'))).to.equal('0 chats found');
    await audit(list);
    await key('Escape');
    await key('ArrowDown');
    expect([titles(list).length, textIn(focused())]).to.deep.equal([3, 'Garden plans']);
  });

  it('renames on Enter or on leaving, but not on Escape, to nothing or to the same title', async () => {
    const { list, renames } = await mount(few);
    buttonIn(list, 'Garden plans').focus();
    for (const [typed, end] of [
      ['Beds ', 'Enter'],
      ['Never', 'Escape'],
      [' ', 'Enter'],
      ['Garden plans', 'Enter'],
    ]) {
      await key('F2');
      await type(typed);
      await key(end);
      expect(textIn(focused())).to.equal('Garden plans');
    }
    for (const name of ['Tab', 'Enter', 'Enter']) await key(name);
    await type('Seeds');
    await audit(list);
    await click(one(list, '[type="search"]'));
    expect(renames).to.deep.equal([
      { threadId: 'a', title: 'Beds' },
      { threadId: 'a', title: 'Seeds' },
    ]);
    expect(focused().type).to.equal('search');
  });

  it('keeps an edit and its focus while the host reorders the threads', async () => {
    const { list, renames } = await mount(few);
    buttonIn(list, 'Garden plans').focus();
    await key('F2');
    await type('Be');
    await Object.assign(list, { threads: [few[1], few[2], { ...few[0] }] }).updateComplete;
    await type('ds');
    await key('Enter');
    expect(renames).to.deep.equal([{ threadId: 'a', title: 'Beds' }]);
  });

  it('deletes only after confirmation, and passes focus to a neighbour', async () => {
    const { list, deletes } = await mount(few);
    await press(list, 'Café in İzmir');
    await click(buttonIn(focused().parentElement, 'Chat options'));
    await press(one(list, '[role="menu"]'), 'Delete');
    expect(textIn(one(list, 'dialog'))).to.equal('Delete “Café in İzmir”? Cancel Delete');
    await audit(list);
    await key('Enter');
    await key('Delete');
    await key('Escape');
    await until(() => textIn(focused()) === 'Café in İzmir');
    expect(deletes).to.be.empty;
    await key('Delete');
    await press(one(list, 'dialog'), 'Delete');
    expect(deletes).to.deep.equal([{ threadId: 'b' }]);
    await Object.assign(list, { threads: [few[0], few[2]] }).updateComplete;
    expect(textIn(focused())).to.equal('Untitled');
    await Object.assign(list, { threads: [] }).updateComplete;
    expect([textIn(focused()), textIn(one(list, '[part="empty"]'))]).to.deep.equal(['New chat', 'No chats yet']);
  });

  it('offers only the controls that are asked for', async () => {
    const { list } = await mount(few.slice(0, 1));
    await Object.assign(list, { controls: '' }).updateComplete;
    one(list, 'button').focus();
    await key('F2');
    await key('Delete');
    expect(all(list, 'button, input, dialog').map(textIn)).to.deep.equal(['Garden plans']);
  });

  it("walks a row's menu by keyboard, and closes it on Escape, on its button or on a click elsewhere", async () => {
    const { list } = await mount(few);
    const pins = record(list, 'ghost-thread-pin');
    const menu = () => one(list, '[role="menu"]');
    await Object.assign(list, { controls: 'search rename pin export delete' }).updateComplete;
    buttonIn(list, 'Garden plans').focus();
    for (const name of ['Tab', 'Enter', 'ArrowUp']) await key(name);
    expect([textIn(menu()), textIn(focused())]).to.deep.equal(['Rename Pin Export as Markdown Delete', 'Delete']);
    await expect(list).to.be.accessible();
    await key('Escape');
    await until(() => !menu() && textIn(focused()) === 'Garden plans');
    for (const name of ['Tab', 'Enter', 'ArrowDown', 'Enter']) await key(name);
    expect(pins).to.deep.equal([{ threadId: 'a', pinned: true }]);
    for (const closer of [() => buttonIn(list, 'Chat options'), () => one(list, 'label .icon')]) {
      await press(list, 'Chat options');
      await until(menu);
      await click(closer());
      await until(() => !menu());
    }
    expect(focused().type).to.equal('search');
  });

  it('groups rows by day after the pinned ones, and says what each thread is doing', async () => {
    const daysAgo = (days) => new Date(new Date().setHours(12) - days * 86_400_000).getTime();
    const { list } = await mount([
      { id: 'a', title: 'A', pinned: true, updatedAt: daysAgo(40) },
      { id: 'b', title: 'B', updatedAt: daysAgo(-2), activity: 'running' },
      { id: 'c', title: 'C', updatedAt: daysAgo(0), activity: 'waiting', hasDraft: true },
      { id: 'd', title: 'D', updatedAt: daysAgo(1), hasDraft: true, excerpt: 'a second line' },
      { id: 'e', title: 'E', updatedAt: new Date(2020, 2, 9).getTime(), activity: 'unread' },
    ]);
    expect(textIn(one(list, 'ul'))).to.equal('Pinned A today B C yesterday D a second line March 2020 E');
    const marks = all(list, '[role="img"]').map(({ ariaLabel }) => ariaLabel);
    expect(marks).to.deep.equal(['Replying', 'Waiting for you', 'Unsent draft', 'New reply']);
    const boxes = all(list, 'li').flatMap((row) =>
      [...all(row, '.group'), row].map((box) => box.getBoundingClientRect()),
    );
    for (const [index, box] of boxes.slice(1).entries()) expect(box.top).to.be.at.least(boxes[index].bottom - 0.5);
    await audit(list);
  });

  describe('with 5,000 threads', () => {
    it('draws few rows, even with no height, and opens at the selected one', async () => {
      const { list } = await mount(many, 't3000', '');
      expect(titles(list).length).to.be.below(80);
      expect(isInView(list, 'Thread 3000')).to.be.true;
      expect(isInView(list, 'Thread 2998')).to.be.true;
    });

    it('shows the selected one when its drawer opens', async () => {
      const { list } = await mount(many, 't3000', 'display: none');
      list.style.display = '';
      await until(() => isInView(list, 'Thread 3000') && isInView(list, 'Thread 2998'));
    });

    it('is one tab stop, walked with the arrow keys', async () => {
      const { list, selects } = await mount(many);
      one(list, 'input').focus();
      await key('Tab');
      for (const name of ['End', 'ArrowDown', 'ArrowUp', 'Enter']) await key(name);
      expect([selects, isInView(list, 'Thread 4998')]).to.deep.equal([[{ threadId: 't4998' }], true]);
      expect(focused().parentElement.ariaPosInSet).to.equal('4999');
      await key('Home');
      await key('PageDown');
      expect(textIn(focused())).to.equal('Thread 8');
      expect(all(list, 'li button').filter(({ tabIndex }) => tabIndex === 0)).to.have.length(2);
    });

    it('fills in rows as it scrolls, without losing focus, and searches them all', async () => {
      const { list } = await mount(many);
      await press(list, 'Thread 1');
      const box = one(list, '[part="list"]');
      await wheel(box, 200);
      await until(() => box.scrollTop > 0);
      await until(() => (box.scrollTop = 38 * 2000) && isInView(list, 'Thread 2003'));
      expect(textIn(focused())).to.equal('Thread 1');
      await click(one(list, 'input'));
      await type('4321');
      await until(() => isInView(list, 'Thread 4321'));
    });
  });
});
