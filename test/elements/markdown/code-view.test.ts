import { expect, fixture, html } from '@open-wc/testing';
import '../../../src/index.js';
import { one, record, textIn, until } from '../support/dom.js';
import { message } from '../support/host.js';
import { set, show, stream } from './support.js';

const FENCE = '```CSV title=a\n1,2\n```';
const shows = (element, text) => until(() => textIn(element) === text);

describe("renderers['code:LANG']", () => {
  it("draws in the chat's light DOM, wherever the fence stands, and leaves other fences alone", async () => {
    const renderers = { 'code:csv': ({ code, language, info }) => html`<output>${language}/${info}/${code}</output>` };
    const messages = [message('a', 'assistant', `- Item\n${FENCE.replace(/^/gm, '  ')}\n\n\`\`\`js\nother\n\`\`\``)];
    const thread = await fixture(html`<ghost-thread .messages=${messages} .renderers=${renderers}></ghost-thread>`);
    await until(() => thread.querySelector('output'));
    await until(() => textIn(thread).includes('Item csv/CSV title=a/1,2 js other'));
    expect(one(thread, 'ghost-message-parts').hasCustomViews).to.equal(true);
  });

  it('mounts a view once through a stream, and disposes it with its fence', async () => {
    const calls = [];
    const view = {
      mount: () => calls.push('mount'),
      update: (container, { code, streaming }) => (container.textContent = `${code.length} ${streaming}`),
      dispose: () => calls.push('dispose'),
    };
    const element = await show('```csv\na', { streaming: true, renderers: { 'code:csv': view } });
    await until(() => calls.length);
    const open = `\`\`\`csv\n${'a,b\n'.repeat(500)}c`;
    stream(element, open, [90]);
    await shows(element, '2001 true');
    await set(element, { text: `${open}\n\`\`\`\nEnd`, streaming: false });
    await shows(element, '2001 false End');
    await set(element, { text: 'Gone' });
    expect([calls, element.children.length]).to.eql([['mount', 'dispose'], 0]);
  });

  it('follows the code with a renderer that returns a node', async () => {
    const element = await show(FENCE, { renderers: { 'code:csv': ({ code }) => new Text(`[${code}]`) } });
    await shows(element, '[1,2]');
    await set(element, { text: FENCE.replace('2', '3') });
    await shows(element, '[1,3]');
  });

  it('hides for null, and shows the code when the renderer declines, throws or is removed', async () => {
    const element = await show(FENCE, { renderers: { 'code:csv': () => null } });
    const errors = record(element, 'ghost-error');
    const fail = () => JSON.parse('no');
    for (const renderers of [{ 'code:csv': () => undefined }, { 'code:csv': fail }, undefined]) {
      await set(element, { renderers: { 'code:csv': null } });
      await until(() => !element.offsetHeight);
      await set(element, { renderers });
      await shows(element, 'CSV title=a 1,2');
    }
    expect(errors).to.have.length(1);
  });

  it('keeps an anchor in the fence in sight', async () => {
    const anchors = [{ offset: FENCE.indexOf(','), slot: 'note' }];
    const element = await show(FENCE, { anchors, renderers: { 'code:csv': () => 'Sheet' } });
    element.append(Object.assign(document.createElement('b'), { slot: 'note', textContent: 'Note' }));
    await shows(element, 'Sheet Note');
  });
});
