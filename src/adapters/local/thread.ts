import { DISCONNECTED, errorOf, failureOf } from '../../../runtime/adapter/failure.js';
import { settledError } from '../../../runtime/error.js';
import { createId } from '../../../runtime/id.js';
import type { ChatFailure, ChatStatus } from '../../../runtime/model/commands.js';
import type { ChatMessage, MessageStatus } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { awaitsReader, partsOf } from '../../../runtime/transcript.js';
import { addYield } from './parts.js';
import type { LocalRunContext, SavedLocalThread } from './types.js';

export interface ThreadState {
  readonly messages: readonly ChatMessage[];
  readonly status: ChatStatus;
  readonly error?: ChatFailure;
}

export type Responses = Pick<LocalRunContext, 'decisions' | 'answers'>;
type Generate = (context: Responses & Pick<LocalRunContext, 'messages' | 'signal'>) => AsyncIterable<string | ChatPart>;

type Stored = Omit<SavedLocalThread, 'threadId'>;

interface Run {
  readonly controller: AbortController;
  /** The last message, once the run has one to write to. */
  reply?: ChatMessage;
  /** Called when the run first shows that it has started, or ends. */
  readonly accept: () => void;
  readonly waiting: (() => void)[];
}

const NO_RESPONSES: Responses = { decisions: [], answers: [] };

/** The state of one local conversation. It runs one generator at a time, and drops whatever a finished one yields. */
export function createThread({ messages: initial, failure }: Stored, generate: Generate, changed: () => void) {
  let state: ThreadState = {
    // A reply that was saved while it streamed has no run any more.
    messages: initial.map((message) => (message?.status === 'streaming' ? { ...message, status: 'stopped' } : message)),
    status: failure ? 'error' : 'ready',
    error: failure,
  };
  let run: Run | undefined;
  let closed = false;
  /** Responses that no run has had yet, and the reply as it was before them. */
  let unsent: (Responses & { readonly asking: ChatMessage }) | undefined;

  function publish(next: ThreadState): void {
    state = next;
    changed();
  }

  function finish(status: MessageStatus, error?: ChatFailure, restored?: ChatMessage): void {
    const { reply, controller, accept, waiting } = run!;
    run = undefined;
    controller.abort();
    const messages = reply ? state.messages.with(-1, restored ?? { ...reply, status }) : state.messages;
    publish({ messages, status: error ? 'error' : 'ready', error });
    for (const resume of [accept, ...waiting]) resume();
  }

  function write(current: Run, value: string | ChatPart, inherited: number): void {
    const { reply } = current;
    const parts = addYield(reply?.parts ?? [], value, inherited);
    current.reply = { ...(reply ?? { id: createId(), actor: 'assistant' }), status: 'streaming', parts };
    const messages = reply ? state.messages.with(-1, current.reply) : [...state.messages, current.reply];
    publish({ messages, status: 'streaming' });
    current.accept();
  }

  /** Resolves once the run has started. It rejects only if it failed to take `responses`, which are then withdrawn. */
  function start(messages: readonly ChatMessage[], responses?: typeof unsent): Promise<void> {
    unsent = undefined;
    return new Promise((accept, reject) => {
      const continued = responses && messages.at(-1)!;
      const current: Run = { controller: new AbortController(), reply: continued, accept, waiting: [] };
      const { signal } = current.controller;
      const { decisions, answers } = responses ?? NO_RESPONSES;
      run = current;

      async function play(): Promise<void> {
        for await (const value of generate({ messages, decisions, answers, signal })) {
          if (signal.aborted) return;
          if (value) write(current, value, continued?.parts.length ?? 0);
        }
        if (!signal.aborted) finish('complete');
      }

      publish({
        messages: continued ? messages.with(-1, { ...continued, status: 'streaming' }) : messages,
        status: 'submitted',
      });
      if (signal.aborted) return;
      play().catch((error: unknown) => {
        if (signal.aborted) return;
        const failure = failureOf(error);
        // After a first yield or a cut the tool may have run, and asking again could run it twice.
        const unheard = continued && current.reply === continued && failure.code !== DISCONNECTED.code;
        if (unheard) reject(error instanceof Error ? error : errorOf(failure));
        finish('error', failure, unheard ? responses.asking : undefined);
      });
    });
  }

  /** Records a response in the last reply, and continues that reply once it asks for nothing more. */
  async function respond(change: (part: ChatPart) => ChatPart, more: Partial<Responses>): Promise<void> {
    while (run) await new Promise<void>((resume) => run!.waiting.push(resume));
    const reply = state.messages.at(-1);
    const parts = partsOf(reply).map((part) => (awaitsReader(part) ? change(part) : part));
    if (!reply || closed || parts.every((part, index) => part === reply.parts[index])) {
      throw settledError();
    }
    const { decisions, answers, asking } = unsent ?? { ...NO_RESPONSES, asking: reply };
    unsent = {
      asking,
      decisions: [...decisions, ...(more.decisions ?? [])],
      answers: [...answers, ...(more.answers ?? [])],
    };
    const messages = state.messages.with(-1, { ...reply, parts });
    if (parts.some(awaitsReader)) publish({ ...state, messages });
    else await start(messages, unsent);
  }

  /** The messages without the responses that no run has had. */
  const confirmed = () => (unsent ? state.messages.with(-1, unsent.asking) : state.messages);

  function save(): Stored {
    if (!run) return { messages: confirmed(), ...(state.error && { failure: state.error }) };
    const messages = run.reply ? state.messages.with(-1, { ...run.reply, status: 'error' }) : state.messages;
    return { messages, failure: DISCONNECTED };
  }

  const stop = () => run && finish('stopped');

  return {
    state: () => state,
    confirmed,
    save,
    /** Replaces the messages and starts a reply to them. */
    startTurn: (messages: readonly ChatMessage[]) => void start(messages),
    respond,
    stop,
    close(): void {
      closed = true;
      stop();
    },
  };
}
