import { useChat } from '@ai-sdk/react';
import { aiSdkAdapter } from '@ghost-ui/core/adapters/ai-sdk';
import { createChatRuntimeStore } from '@ghost-ui/core/chat-runtime';
import { useChatAdapter } from '@ghost-ui/core/chat-runtime-react';
import { expect } from 'chai';
import { startTransition, StrictMode, Suspense, use, useEffect, useLayoutEffect } from 'react';
import { codeOf, message, render, test, until } from './support.js';

const MESSAGES = [message('a', 'Hello')];
const NEVER = new Promise(() => {});

const listAdapter = {
  getSnapshot: ({ messages = MESSAGES, send = () => {}, decide = () => {} }, { identity, availability }) => ({
    identity,
    messages,
    controller: { status: 'ready', send, respondToToolApproval: decide },
    capabilities: {
      send: { support: 'supported', available: availability?.send !== false },
      toolApproval: { support: 'supported', available: true },
    },
  }),
};

/** Mounts the hook. `seen.snapshot` is the one that was last committed. */
function mountHook(first = {}) {
  const seen: any = {};
  function Owner({ adapter = listAdapter, threadId = 'a', revision = 0, availability, suspends, ...binding }: any) {
    const snapshot = useChatAdapter(adapter, binding, { identity: { threadId, revision }, availability });
    useLayoutEffect(() => void (seen.snapshot = snapshot));
    if (suspends) {
      seen.suspended = true;
      use(NEVER);
    }
    return null;
  }
  const page = (props) => (
    <Suspense>
      <Owner {...props} />
    </Suspense>
  );
  const { rerender, root } = render(page(first));
  return {
    seen,
    update: (props) => rerender(page(props)),
    unmount: () => rerender(null),
    /** Starts a render that never commits. */
    attempt(props) {
      startTransition(() => root.render(<StrictMode>{page({ ...props, suspends: true })}</StrictMode>));
      return until(() => seen.suspended);
    },
  };
}

const sendWith = ({ controller }) => codeOf(controller.send({ text: 'Hi' }));

test("useChatAdapter gives a store's snapshot, and keeps it while nothing changes", () => {
  const { seen, update } = mountHook();
  const input = listAdapter.getSnapshot({}, { identity: { threadId: 'a', revision: 0 } });
  const expected = createChatRuntimeStore({ getSnapshot: () => input, subscribe: () => () => {} }).getSnapshot();
  const { snapshot } = seen;
  expect(JSON.stringify(snapshot)).to.equal(JSON.stringify(expected));
  expect(snapshot.controller).to.have.keys(Object.keys(expected.controller));
  update({});
  expect(seen.snapshot).to.equal(snapshot);
});

test('a captured command uses the latest binding and options, and a pending one is not repeated', async () => {
  const { seen, update } = mountHook({ send: () => expect.fail('The old binding was used.') });
  const { snapshot } = seen;
  update({ availability: { send: false } });
  expect(await sendWith(snapshot)).to.equal('unavailable');
  let sent = 0;
  update({ send: () => (sent++, NEVER) });
  void sendWith(snapshot);
  update({});
  expect(await sendWith(seen.snapshot)).to.equal('duplicate');
  expect(sent).to.equal(1);
});

for (const [cause, props] of Object.entries({
  adapter: { adapter: { ...listAdapter } },
  thread: { threadId: 'b' },
  revision: { revision: 1 },
})) {
  test(`replacing the ${cause} makes old commands stale, even after a return`, async () => {
    const { seen, update } = mountHook();
    const { snapshot } = seen;
    update(props);
    expect(await sendWith(seen.snapshot)).to.equal('accepted');
    update({});
    expect(await sendWith(snapshot)).to.equal('stale');
    expect(await sendWith(seen.snapshot)).to.equal('accepted');
  });
}

test("unmounting makes commands stale, and StrictMode's rehearsal of it does not", async () => {
  const { seen, unmount } = mountHook();
  expect(await sendWith(seen.snapshot)).to.equal('accepted');
  unmount();
  expect(await sendWith(seen.snapshot)).to.equal('stale');
});

test("a child's first effect can send, once", async () => {
  const codes: Promise<string>[] = [];
  function Child({ snapshot }) {
    useLayoutEffect(() => void codes.push(sendWith(snapshot)), []);
  }
  const Owner = () => (
    <Child
      snapshot={useChatAdapter(listAdapter, { send: async () => {} }, { identity: { threadId: 'a', revision: 0 } })}
    />
  );
  render(<Owner />);
  expect(await Promise.all(codes)).to.deep.equal(['accepted', 'duplicate']);
});

test('a render of another thread that never commits leaves the shown thread working', async () => {
  const sent: string[] = [];
  const { seen, attempt } = mountHook({ send: () => sent.push('a') });
  await attempt({ threadId: 'b', send: () => sent.push('b') });
  expect(await sendWith(seen.snapshot)).to.equal('accepted');
  expect(sent).to.deep.equal(['a']);
});

test('a committed render acknowledges a decision, and one that never commits does not', async () => {
  const withApproval = (state) => [
    {
      id: 'm',
      actor: 'assistant',
      parts: [{ type: 'tool', toolCallId: 'c', toolName: 'pay', state: 'approval', approval: { id: 'p', state } }],
    },
  ];
  const { seen, attempt, update } = mountHook({ messages: withApproval('pending') });
  const decide = () =>
    codeOf(
      seen.snapshot.controller.respondToToolApproval({
        messageId: 'm',
        toolCallId: 'c',
        approvalId: 'p',
        approved: true,
      }),
    );
  expect(await decide()).to.equal('accepted');
  await attempt({ messages: withApproval('approved') });
  expect(await decide()).to.equal('duplicate');
  update({ messages: withApproval('pending') });
  expect(await decide()).to.equal('duplicate');
  update({ messages: withApproval('approved') });
  update({ messages: withApproval('pending') });
  expect(await decide()).to.equal('accepted');
});

test("the AI SDK's useChat streams, takes an approval, and is recreated for another thread", async () => {
  let snapshot;
  function Owner({ id, revision }) {
    const current = useChatAdapter(aiSdkAdapter, useChat({ id }), { identity: { threadId: id, revision } });
    useEffect(() => void (snapshot = current));
  }
  const { rerender } = render(<Owner id="Lisbon" revision={0} />);
  const lastPart = () => snapshot.messages.at(-1)?.parts.at(-1);
  await snapshot.controller.send({ text: 'Plan my weekend' });
  const question = await until(() => snapshot.messages[0]);
  const { toolCallId, approval } = await until(() => lastPart().approval && lastPart());
  await snapshot.controller.respondToToolApproval({
    messageId: snapshot.messages[1].id,
    toolCallId,
    approvalId: approval.id,
    approved: true,
  });
  await until(() => lastPart().text === 'Your room is booked.' && snapshot.controller.status === 'ready');
  expect(snapshot.messages[0]).to.equal(question);
  const old = snapshot;
  rerender(<Owner id="Oslo" revision={1} />);
  expect(snapshot.messages).to.deep.equal([]);
  expect(await sendWith(old)).to.equal('stale');
});
