import { ChatRuntimeProvider, useChatRuntime } from '@ghost-ui/core/chat-runtime-react';
import { Button } from '@ghost-ui/core/components/button';
import { Chat } from '@ghost-ui/core/components/chat';
import { Message, MessageBody } from '@ghost-ui/core/components/message';
import { MessageParts } from '@ghost-ui/core/components/message-parts';
import { Select } from '@ghost-ui/core/components/select';
import { Switch } from '@ghost-ui/core/components/switch';
import { expect } from 'chai';
import {
  Component,
  createContext,
  createRef,
  lazy,
  memo,
  startTransition,
  StrictMode,
  use,
  useContext,
  useState,
} from 'react';
import manifest from '../../../../custom-elements.json';
import { allowErrors, createNotes, render, test, textOf, until } from './support.js';

const data = (name): any => ({ type: 'data', name, data: {} });
const text = (text): any => ({ type: 'text', text });

function NoteList() {
  const runtime = useChatRuntime();
  const add = () => void runtime.controller.send({ text: 'Water the **ferns**', attachments: [] });
  return (
    <section>
      <Button onClick={add}>New note</Button>
      {runtime.messages.map(({ id, actor, parts }) => (
        <Message key={id} actor={actor}>
          <MessageBody>
            <MessageParts parts={parts} />
          </MessageBody>
        </Message>
      ))}
    </section>
  );
}

test('a view composed of Message, MessageBody, MessageParts and Button follows a store', async () => {
  function Notes() {
    const [store] = useState(() => createNotes().store);
    return (
      <ChatRuntimeProvider store={store}>
        <NoteList />
      </ChatRuntimeProvider>
    );
  }
  const { container } = render(<Notes />);
  await until(() => textOf(container).includes('First'));
  container.querySelector('ghost-button').shadowRoot.querySelector('button').click();
  await until(() => textOf(container).includes('Water the **ferns**'));
  expect([...container.querySelectorAll('ghost-message')].map(({ actor }) => actor)).to.deep.equal(['user', 'user']);
});

test("the parts inside a Message are drawn as its actor's: a user's as typed, in one bubble", async () => {
  const page = (actor) => (
    <Message actor={actor}>
      <MessageBody>
        <MessageParts parts={[text('2 *times* 3')]} />
      </MessageBody>
    </Message>
  );
  const { container, rerender } = render(page('user'));
  const bubbles = () =>
    [...container.querySelectorAll('*')].flatMap(({ shadowRoot }) => [
      ...(shadowRoot?.querySelectorAll('[part~=bubble]') ?? []),
    ]);
  await until(() => textOf(container).includes('times'));
  expect([textOf(container).trim(), bubbles().length]).to.deep.equal(['2 *times* 3', 1]);
  rerender(page('assistant'));
  await until(() => textOf(container).trim() === '2 times 3');
  expect(bubbles().length).to.equal(0);
});

test('every tag has a component that renders it and forwards its ref', async () => {
  const modules = import.meta.glob('../../../../src/components/*.ts', { eager: true });
  const wrappers = Object.values(modules)
    .flatMap(Object.values)
    .filter(({ displayName }) => displayName);
  const tags = [...new Set(wrappers)].map((Wrapper) => {
    const ref = createRef<HTMLElement>();
    render(<Wrapper ref={ref} />);
    expect(ref.current!.matches(':defined')).to.equal(true);
    return ref.current!.localName;
  });
  expect(tags).to.have.members(
    manifest.modules.flatMap(({ declarations }) => declarations.map(({ tagName }) => tagName)),
  );
});

test('a listener can veto a command', async () => {
  const { store } = createNotes();
  const chat = createRef<any>();
  const texts: string[] = [];
  const veto = (event) => (texts.push(event.detail.text), event.preventDefault());
  render(<Chat ref={chat} store={store} onGhostSend={veto} />);
  await chat.current.updateComplete;
  await chat.current.composer.send('Not this');
  expect(texts).to.deep.equal(['Not this']);
  expect(store.getSnapshot().messages).to.have.length(1);
});

test('a renderer gets the ordered parts, and may dispatch by name, hide a part or leave it to the default', async () => {
  const renderers = {
    data: ({ parts, index }) => ({ own: <b>{`${index} of ${parts.length}`}</b>, hidden: null })[parts[index].name],
  };
  const parts = [text('Before'), data('own'), data('hidden'), data('default'), text('After')];
  const { container } = render(<MessageParts parts={parts} renderers={renderers} />);
  await until(() => /^Before\s*1 of 5\s*default\s*After$/.test(textOf(container).trim()));
});

const Theme = createContext('none');
function Counter({ part }) {
  const [count, setCount] = useState(0);
  return <button onClick={() => setCount(count + 1)}>{`${useContext(Theme)} ${part.name} ${count}`}</button>;
}
class Classy extends Component<any> {
  render = () => <Counter {...this.props} />;
}
const Memoized = memo(Counter);
const Lazy = lazy(async () => ({ default: Counter }));

for (const [kind, create] of Object.entries({
  'an inline function': () => (context) => <Counter {...context} />,
  'a component with hooks': () => Counter,
  'an inline function with hooks': () => (context) => Counter(context),
  'a class component': () => Classy,
  'a memoized component': () => Memoized,
  'a lazy component': () => Lazy,
})) {
  test(`${kind} keeps its context and state through tokens and new renderers`, async () => {
    const page = (theme, reply) => (
      <Theme value={theme}>
        <MessageParts parts={[data('tally'), text(reply)]} renderers={{ 'data:tally': create() }} />
      </Theme>
    );
    const { container, rerender } = render(page('light', 'One'));
    const button = await until(() => container.querySelector('button'));
    button.click();
    rerender(page('dark', 'One two'));
    await until(() => textOf(container).includes('One two') && button.textContent === 'dark tally 1');
    expect(button.isConnected).to.equal(true);
  });
}

test('a fence is drawn by its renderer, with context and state, as its code grows', async () => {
  function Sheet({ code, streaming }) {
    const [first] = useState(code);
    return <output>{`${useContext(Theme)} ${first} ${code} ${streaming}`}</output>;
  }
  const page = (reply) => (
    <Theme value="dark">
      <MessageParts streaming parts={[text(reply)]} renderers={{ 'code:csv': (context) => Sheet(context) }} />
    </Theme>
  );
  const { container, rerender } = render(page('```csv\na'));
  await until(() => container.textContent === 'dark a a true');
  rerender(page('```csv\na,b\n```\n'));
  await until(() => container.textContent === 'dark a a,b false');
});

test('a renderer runs only inside React, where its hooks work', async () => {
  let failures = 0;
  function Careful() {
    try {
      return useContext(Theme);
    } catch {
      failures++;
      return 'outside';
    }
  }
  const { container } = render(
    <Theme value="inside">
      <MessageParts parts={[data('any')]} renderers={{ data: Careful }} />
    </Theme>,
  );
  await until(() => textOf(container).trim());
  expect([textOf(container).trim(), failures]).to.deep.equal(['inside', 0]);
});

test("a component's own state chooses between its view, the next renderer, the default view and nothing", async () => {
  let choose;
  function Chooser() {
    const [node, setNode] = useState(null);
    choose = setNode;
    if (node === 'throw') throw new Error('No choice');
    return node;
  }
  const parts = [data('chosen'), text('After')];
  const page = (fallback?) => <MessageParts parts={parts} renderers={{ 'data:chosen': Chooser, data: fallback }} />;
  const { container, rerender } = render(page(() => 'Fallback'));
  const shows = (expected) => until(() => textOf(container).replace(/\s/g, '') === expected);
  await until(() => choose);
  await shows('After');
  choose('Own');
  await shows('OwnAfter');
  choose(undefined);
  await shows('FallbackAfter');
  rerender(page());
  await shows('chosenAfter');
  choose('throw');
  await shows('NochoiceAfter');
  allowErrors(/No choice/);
});

test('a part that is left to the default view keeps that view through tokens and new renderers', async () => {
  const page = (reply) => <MessageParts parts={[text(reply)]} renderers={{ text: () => undefined }} />;
  const { container, rerender } = render(page('One'));
  const markdown = () => container.firstElementChild.shadowRoot.querySelector('ghost-markdown');
  const first = await until(markdown);
  rerender(page('One two'));
  await until(() => textOf(container).includes('One two'));
  expect(markdown() === first).to.equal(true);
});

test('a renderer may be replaced by a component with other hooks', async () => {
  const page = (renderer) => <MessageParts parts={[data('tally')]} renderers={{ data: renderer }} />;
  const { container, rerender } = render(page(Counter));
  await until(() => textOf(container).includes('tally 0'));
  rerender(page(() => useState('Replaced')[0]));
  await until(() => textOf(container).trim() === 'Replaced');
});

test('a new inline renderer redraws its part, and disturbs nothing while no part needs it', async () => {
  const ref = createRef<any>();
  const page = (unit, parts) => (
    <MessageParts ref={ref} parts={parts} renderers={{ 'data:heat': () => <b>{`20 ${unit}`}</b> }} />
  );
  const [prose, withCard] = [[text('Warm')], [text('Warm'), data('heat')]];
  const { container, rerender } = render(page('K', prose));
  await until(() => textOf(container).includes('Warm'));
  const { renderers } = ref.current;
  rerender(page('°C', prose));
  expect(ref.current.renderers).to.equal(renderers);
  ref.current.parts = withCard;
  await until(() => textOf(container).includes('20 °C'));
  for (const unit of ['°R', '°F']) rerender(page(unit, withCard));
  await until(() => textOf(container).includes('20 °F'));
});

test('a renderer of a render that never commits is not used', async () => {
  const ref = createRef<any>();
  const never = new Promise<never>(() => {});
  let suspended = false;
  const Stuck = () => ((suspended = true), use(never));
  const page = (label, stuck = false) => (
    <>
      <MessageParts ref={ref} renderers={{ data: () => label }} />
      {stuck && <Stuck />}
    </>
  );
  const { container, root } = render(page('Committed'));
  startTransition(() => root.render(<StrictMode>{page('Discarded', true)}</StrictMode>));
  await until(() => suspended);
  ref.current.parts = [data('any')];
  await until(() => textOf(container).trim());
  expect(textOf(container).trim()).to.equal('Committed');
});

test('a render with equal props does not reach the element', async () => {
  const ref = createRef<any>();
  const { rerender } = render(<Chat ref={ref} style={{ height: 300 }} greeting="Hi" />);
  await ref.current.updateComplete;
  const written: string[] = [];
  Object.defineProperty(ref.current, 'greeting', { get: () => 'Hi', set: (value) => written.push(value) });
  for (const greeting of ['Hi', 'Hello']) rerender(<Chat ref={ref} style={{ height: 300 }} greeting={greeting} />);
  expect(written).to.deep.equal(['Hello']);
});

test('a changed or dropped prop reaches the element, beside an equal inline style', () => {
  const ref = createRef<any>();
  const { rerender } = render(<Chat ref={ref} style={{ height: 300 }} greeting="Hi" renderers={{ data: null }} />);
  rerender(<Chat ref={ref} style={{ height: 300 }} />);
  expect([ref.current.greeting, ref.current.renderers]).to.deep.equal([undefined, undefined]);
  rerender(<Chat ref={ref} style={{ height: 400 }} />);
  expect(ref.current.offsetHeight).to.equal(400);
  rerender(<Chat ref={ref} />);
  expect(ref.current.style.height).to.equal('');
});

test('a component that throws breaks only its own part, until that part changes', async () => {
  const errors: string[] = [];
  function Fragile({ part }) {
    if (!part.data.ok) throw new Error('No chart');
    return 'A chart';
  }
  const page = (part) => (
    <MessageParts
      parts={[part, text('Still here')]}
      renderers={{ data: (context) => <Fragile {...context} /> }}
      onGhostError={({ detail }) => errors.push(detail.error.message)}
    />
  );
  const { container, rerender } = render(page(data('chart')));
  await until(() => /No chart.*Still here/s.test(textOf(container)));
  expect(errors).to.deep.equal(['No chart']);
  rerender(page({ ...data('chart'), data: { ok: true } }));
  await until(() => /A chart.*Still here/s.test(textOf(container)));
  allowErrors(/No chart/);
});

test('Select and Switch follow their props, and call onChange once for each change', async () => {
  const changes = [];
  const { container } = render(
    <>
      <Select value="b" onChange={({ currentTarget }) => changes.push(currentTarget.value)}>
        <option>a</option>
        <option>b</option>
      </Select>
      <Switch checked onChange={({ currentTarget }) => changes.push(currentTarget.checked)} />
    </>,
  );
  const inner = (tag, selector) => container.querySelector(tag)?.shadowRoot.querySelector(selector);
  await until(() => inner('ghost-select', 'select')?.value === 'b' && inner('ghost-switch', 'input')?.checked);
  const select = Object.assign(inner('ghost-select', 'select'), { value: 'a' });
  for (const name of ['input', 'change']) select.dispatchEvent(new Event(name, { bubbles: true }));
  inner('ghost-switch', 'input').click();
  expect(changes).to.deep.equal(['a', false]);
});
