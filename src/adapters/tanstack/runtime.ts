import { ChatClient, type UIMessage } from '@tanstack/ai-client';
import type { PageDriver, PageHost } from '../../../runtime/conversation/driver.js';
import { createPageConversation } from '../../../runtime/conversation/page/keeper.js';
import { refuse } from '../../../runtime/error.js';
import { copyAsJson } from '../../../runtime/json.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { withStorage } from '../../threads/with-storage.js';
import type { WireEvent } from '../shared/ag-ui-wire/events.js';
import { createConnection } from './connection.js';
import { createTanStackDriver } from './driver.js';
import { createDurableRuns } from './durable-runs.js';
import { withDates } from './messages.js';
import type {
  SavedTanStackThread,
  TanStackBinding,
  TanStackRuntime,
  TanStackRuntimeOptions,
  TanStackState,
} from './types.js';

const KNOWN_EVENT = /^(RAW$|(RUN|STEP|TEXT_MESSAGE|TOOL_CALL|REASONING|STATE|MESSAGES|ACTIVITY|SUBAGENT)_)/;
/** Custom events that the SDK sends to its own client and devtools. */
const SDK_EVENT = /^(structured-output\.|ui-resource$|(interrupts|memory|compaction|skills):|run\.accepted$)/;

/** The part for an event that the client keeps in no message. */
function leftoverOf(event: WireEvent): ChatPart | undefined {
  const { type, name, value } = event as { type: string; name: string; value: unknown };
  if (type === 'CUSTOM') return SDK_EVENT.test(name) ? undefined : { type: 'data', name, data: value };
  return KNOWN_EVENT.test(type) ? undefined : { type: 'unknown', raw: event };
}

const revived = new WeakMap<UIMessage, UIMessage>();

function revive(stored: UIMessage): UIMessage {
  if (!revived.has(stored)) revived.set(stored, withDates(stored));
  return revived.get(stored)!;
}

/** The client in the shape that `useChat` gives it. */
function bindingOf(client: ChatClient): TanStackBinding {
  const snapshot = client.getSnapshot();
  return {
    ...snapshot,
    ...snapshot.interruptState,
    append: (message) => client.append(message),
    setMessages: (messages) => client.setMessagesManually(messages),
    stop: () => client.stop(),
    resolveInterrupts: (resolver) => client.resolveInterrupts(resolver),
    resumeInterruptsUnsafe: (items, state) => client.resumeInterruptsUnsafe(items, state),
  };
}

function createClientDriver(
  host: PageHost<UIMessage, TanStackRuntimeOptions, TanStackState>,
): PageDriver<UIMessage, TanStackState, { readonly client: ChatClient }> {
  const { url, client: given, messages } = host.options();
  const durable = createDurableRuns(host.restored?.durableRun);
  const connection = createConnection(url ?? '', {
    options: host.options,
    body: () => chat.body(),
    tools: host.tools,
    messages: () => chat.messages(),
    onConnect: durable.onConnect,
    onEventId: durable.onEventId,
  });
  const client =
    given ??
    new ChatClient({
      threadId: host.threadId,
      connection,
      initialMessages: (host.restored?.messages ?? messages)?.map(withDates),
      initialResumeSnapshot: host.restored?.resume,
      onChunk(chunk) {
        const event = chunk as WireEvent;
        const part = leftoverOf(event);
        if (part) chat.keep(part);
        if (event.type === 'RUN_FINISHED' || event.type === 'RUN_ERROR') chat.onEndEvent(event);
      },
    });
  const chat = createTanStackDriver(host, {
    read: () => bindingOf(client),
    descriptors: () => client.getInterruptDescriptors(),
  });

  return {
    ...chat.driver,
    extras: { client },
    revive,
    outlivesRuntime: !!given,
    readState: () => ({ ...chat.driver.readState!(), durableRun: durable.last() }),
    write(messages, state) {
      durable.adopt(state.durableRun);
      chat.driver.write(messages, state);
    },
    get rejoin() {
      return given || !durable.last() ? undefined : (signal: AbortSignal) => durable.rejoin(connection, chat, signal);
    },
    open() {
      host.signal.addEventListener('abort', client.subscribeSnapshot(chat.observe));
      chat.driver.open!();
      if (given) return;
      client.attach();
      host.signal.addEventListener('abort', () => client.dispose());
    },
  };
}

/** Connects one TanStack AI thread. Create another runtime, with a higher `revision`, for another thread. */
export function createTanStackRuntime(options: TanStackRuntimeOptions): TanStackRuntime {
  if (!options?.url === !options?.client) refuse('invalid', 'Give the runtime either a url or a client.');
  if (options.client && !options.threadId) refuse('invalid', 'Give the threadId that the client was made with.');
  if (options.client && (options.body ?? options.messages))
    refuse('invalid', 'A client of your own takes body as its forwardedProps, and messages as its initialMessages.');
  const runtime = withStorage({ name: 'tanstack', address: options.url }, options, (given) =>
    createPageConversation(given, createClientDriver).createRuntime(),
  );
  // The client's messages hold dates, and a subagent's holds a function.
  const save = () => copyAsJson(runtime.save()) as SavedTanStackThread;
  return Object.freeze({ ...runtime, save });
}
