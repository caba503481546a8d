import { ChatRuntimeProvider, useChatRuntime, useChatRuntimeStore } from '@ghost-ui/core/chat-runtime-react';
import { Thread } from '@ghost-ui/core/components/thread';
import { expect } from 'chai';
import { hydrateRoot } from 'react-dom/client';
import { renderToString } from 'react-dom/server';
import { afterCase, createNotes, render, test, textOf, until } from './support.js';

const join = ({ messages }) => messages.map(({ parts }) => parts[0].text).join();
const FromStore = ({ store }) => <p>{join(useChatRuntimeStore(store))}</p>;
const FromContext = () => <p>{join(useChatRuntime())}</p>;

test('useChatRuntimeStore needs no provider, and its store outlives it', async () => {
  const { store, listeners } = createNotes();
  const { container, rerender } = render(<FromStore store={store} />);
  const { controller } = store.getSnapshot();
  await controller.send({ text: 'Second' });
  await until(() => container.textContent === 'First,Second');
  rerender(null);
  expect(listeners.size).to.equal(0);
  await controller.send({ text: 'Third' });
  rerender(<FromStore store={store} />);
  expect(container.textContent).to.equal('First,Second,Third');
});

test('a change in place publishes nothing', () => {
  const { store, listeners } = createNotes();
  const { container } = render(<FromStore store={store} />);
  const snapshot = store.getSnapshot();
  snapshot.messages[0].parts[0].text = 'Changed';
  listeners.forEach((listener) => listener());
  expect(store.getSnapshot()).to.equal(snapshot);
  expect(container.textContent).to.equal('First');
});

test('ChatRuntimeProvider gives a store, or a value, to hooks and to elements', async () => {
  const { store, send } = createNotes();
  const page = (props) => (
    <ChatRuntimeProvider {...props}>
      <FromContext />
      <Thread style={{ height: 400 }} />
    </ChatRuntimeProvider>
  );
  const { container, rerender } = render(page({ store }));
  const shows = (text) =>
    until(
      () =>
        container.querySelector('p').textContent.endsWith(text) &&
        textOf(container.querySelector('ghost-thread')).includes(text),
    );
  send({ text: 'Second' });
  await shows('Second');
  const other = createNotes();
  for (const text of ['By value', 'By the next value']) {
    other.send({ text });
    rerender(page({ value: other.store.getSnapshot() }));
    await shows(text);
  }
  expect(textOf(container)).not.to.include('Second');
});

test('a missing provider, or one with neither or both props, is a clear error', () => {
  const { store } = createNotes();
  expect(() => renderToString(<FromContext />)).to.throw(/inside a ChatRuntimeProvider/);
  expect(() => renderToString(<ChatRuntimeProvider />)).to.throw(/either a store or a value/);
  expect(() => renderToString(<ChatRuntimeProvider store={store} value={store.getSnapshot()} />)).to.throw(/either/);
});

test('hydration matches getServerSnapshot, and then goes live', async () => {
  const page = (store) => (
    <ChatRuntimeProvider store={store}>
      <FromContext />
    </ChatRuntimeProvider>
  );
  const container = document.createElement('div');
  container.innerHTML = renderToString(page(createNotes().store));
  const paragraph = container.querySelector('p')!;
  expect(paragraph.textContent).to.equal('First');
  const { store, send } = createNotes();
  send({ text: 'Before hydration' });
  const root = hydrateRoot(container, page(store));
  afterCase(() => root.unmount());
  await until(() => paragraph.textContent === 'First,Before hydration');
  expect(container.querySelector('p')).to.equal(paragraph);
});

test('a store without getServerSnapshot is client-only', () => {
  const page = <FromStore store={createNotes({ server: false }).store} />;
  expect(() => renderToString(page)).to.throw(/getServerSnapshot/);
  expect(render(page).container.textContent).to.equal('First');
});
