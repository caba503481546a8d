import {
  ChatClient,
  type ChatPersistedState,
  type MessagePart,
  type ResolvableChatInterrupt,
  type UIMessage,
} from '@tanstack/ai-client';
import { failureOf } from '../../../runtime/adapter/failure.js';
import type { OwnedRuntime } from '../../../runtime/adapter/owned-runtime.js';
import { refuse } from '../../../runtime/error.js';
import { createId } from '../../../runtime/id.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import type { Answers } from '../shared/ag-ui-wire/batch.js';
import { mediaOf } from '../shared/ag-ui-wire/content.js';
import type { Outcome } from '../shared/ag-ui-wire/requests.js';
import { Thread, type Driver, type SavedWithNotes, type ThreadOptions } from '../shared/ag-ui-wire/thread.js';
import type { HttpOptions } from '../shared/http.js';
import { threadIdOf } from '../shared/saved.js';
import { createTanStackConnection, type Chunk } from './connection.js';
import { dialect } from './projection.js';
import { followRuns } from './runs.js';

export interface SavedTanStackThread extends SavedWithNotes<UIMessage> {
  /** The client's `initialResumeSnapshot`. */
  readonly resume?: ChatPersistedState['resume'];
}

export interface TanStackOptions extends ThreadOptions<UIMessage>, HttpOptions {
  /** What `save` returned for this thread. A client of your own takes its `messages` and `resume` when you make it. */
  readonly saved?: SavedTanStackThread | null;
}

export type TanStackRuntimeOptions = TanStackOptions &
  (
    | { readonly url: string; readonly threadId?: string }
    /** The client does not reveal its thread, so name it here too. */
    | { readonly client: ChatClient; readonly threadId: string }
  );

export interface TanStackRuntime extends OwnedRuntime {
  readonly client: ChatClient;
  readonly save: () => SavedTanStackThread;
}

const KNOWN_EVENT = /^(RAW$|(RUN|STEP|TEXT_MESSAGE|TOOL_CALL|REASONING|STATE|MESSAGES|ACTIVITY|SUBAGENT)_)/;
/** Custom events that the SDK sends to its own client and devtools. */
const SDK_EVENT = /^(structured-output\.|ui-resource$|(interrupts|memory|compaction|skills):|run\.accepted$)/;

/** The part for an event that the client keeps in no message. */
function leftoverOf(chunk: Chunk): ChatPart | undefined {
  const { type, name, value } = chunk as { type: string; name: string; value: unknown };
  if (type === 'CUSTOM') return SDK_EVENT.test(name) ? undefined : { type: 'data', name, data: value };
  return KNOWN_EVENT.test(type) ? undefined : { type: 'unknown', raw: chunk };
}

function resolve(item: ResolvableChatInterrupt, outcome: Outcome | undefined): undefined {
  const answer = item.resolveInterrupt as (payload: unknown) => void;
  if (outcome?.type === 'answered') answer(outcome.payload);
  else if (outcome?.type !== 'decided') item.cancel();
  else answer(item.kind === 'generic' ? { approved: outcome.approved } : outcome.approved);
}

function resume(client: ChatClient, answers: Answers): void {
  const outcomes = new Map([...answers].map(([{ interrupt }, outcome]) => [interrupt.id, outcome]));
  const before = client.getInterruptState().interruptErrors.length;
  client.resolveInterrupts((item: ResolvableChatInterrupt) => resolve(item, outcomes.get(item.id)));
  const { resuming, interruptErrors } = client.getInterruptState();
  if (!resuming && interruptErrors.length > before)
    refuse('invalid', "The answer does not fit the request's schema. Check it and try again.");
}

/** JSON has no dates. */
function revive<Item extends { createdAt?: Date }>(item: Item): Item {
  return item.createdAt ? { ...item, createdAt: new Date(item.createdAt) } : item;
}

function reviveMessage(message: UIMessage): UIMessage {
  const parts = message.parts.map((part) => (part.type === 'tool-result' ? revive(part) : part));
  return { ...revive(message), parts };
}

/** Connects one TanStack AI thread. Create another runtime, with a higher `revision`, for another thread. */
export function createTanStackRuntime(options: TanStackRuntimeOptions): TanStackRuntime {
  const { saved } = options;
  const given = 'client' in options ? options.client : undefined;
  if (given && !options.threadId) refuse('invalid', 'Give the threadId that the client was made with.');
  const threadId = threadIdOf(options);
  const client = given ?? createClient('url' in options ? options.url : '');

  function createClient(url: string): ChatClient {
    return new ChatClient({
      threadId,
      connection: createTanStackConnection(url || refuse('invalid', 'Give the runtime a url or a client.'), options),
      initialMessages: saved?.messages.map(reviveMessage),
      initialResumeSnapshot: saved?.resume,
      onChunk(chunk) {
        const part = leftoverOf(chunk);
        if (part) thread.keep(part);
      },
    });
  }

  const textParts = (content: string): MessagePart[] => (content ? [{ type: 'text', content }] : []);
  const driver: Driver<UIMessage> = {
    threadId,
    messages: () => client.getSnapshot().messages,
    userMessage: (text, files) => ({
      id: createId(),
      role: 'user',
      parts: [...textParts(text), ...files.map(mediaOf)],
      createdAt: new Date(),
    }),
    withText: (message, text) => ({
      ...message,
      parts: [...textParts(text), ...message.parts.filter(({ type }) => type !== 'text')],
    }),
    runFrom(index, prompt) {
      const messages = client.getMessages();
      if (index < messages.length) client.setMessagesManually(messages.slice(0, index));
      client.append(prompt).catch((error: unknown) => thread.fail(failureOf(error)));
    },
    resume: (answers) => resume(client, answers),
    stop: () => client.stop(),
    isLoading: () => client.getSnapshot().isHydrating,
  };
  const thread = new Thread(dialect, driver, options, saved ?? undefined);
  followRuns(client, thread);
  if (!given) {
    client.attach();
    thread.owner.signal.addEventListener('abort', () => client.dispose());
  }

  function save(): SavedTanStackThread {
    const resumeState = thread.batch?.open.length ? client.getResumeState() : null;
    const pendingInterrupts = [...client.getInterruptDescriptors()];
    const value = { ...thread.save(), ...(resumeState && { resume: { resumeState, pendingInterrupts } }) };
    // The client's messages hold dates, and a subagent's holds a function.
    return JSON.parse(JSON.stringify(value)) as SavedTanStackThread;
  }

  return thread.createStore({ client, save });
}
