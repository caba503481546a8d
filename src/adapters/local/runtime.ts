import { isBusy, refuseBusy, withCapabilities } from '../../../runtime/adapter/capabilities.js';
import { createRuntimeOwner } from '../../../runtime/adapter/owned-runtime.js';
import { createProjector } from '../../../runtime/adapter/projector.js';
import { refuse } from '../../../runtime/error.js';
import { createId } from '../../../runtime/id.js';
import type { ChatController, InputRequestController } from '../../../runtime/model/commands.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { partsOf } from '../../../runtime/transcript.js';
import { converterFor } from '../shared/attachments.js';
import { createHttpFetch } from '../shared/http.js';
import { threadIdOf } from '../shared/saved.js';
import { textOf, withAnswer, withDecision } from './parts.js';
import { definition } from './projection.js';
import { createThread } from './thread.js';
import type { LocalRun, LocalRuntime, LocalRuntimeOptions } from './types.js';

/** Without `asksReader`, approvals and questions are declared unsupported, for a backend that has neither. */
export function createThreadRuntime(
  { asksReader }: { asksReader: boolean },
  options: LocalRuntimeOptions,
): LocalRuntime {
  const identity = { threadId: threadIdOf(options), revision: options.revision ?? 0 };
  const owner = createRuntimeOwner();
  const project = createProjector(definition);
  const httpFetch = createHttpFetch(options);
  const thread = createThread(
    options.saved ?? { messages: options.messages ?? [] },
    (context) =>
      options.run({
        ...context,
        threadId: identity.threadId,
        prompt: textOf(context.messages.findLast((message) => message?.actor === 'user')),
        fetch: (input, init) => {
          const signal = init?.signal ? AbortSignal.any([init.signal, context.signal]) : context.signal;
          return httpFetch(input, { ...init, signal });
        },
      }),
    owner.changed,
  );
  owner.signal.addEventListener('abort', thread.close);

  function send(text: string, files: readonly ChatPart[] = []): void {
    // Reading files takes time, in which a decision may have started a run.
    if (isBusy(thread.state().status)) refuseBusy();
    const parts: ChatPart[] = text ? [...files, { type: 'text', text }] : [...files];
    thread.startTurn([...thread.confirmed(), { id: createId(), actor: 'user', parts }]);
  }

  /** The thread up to and including this message, or the last one. */
  function through(messageId: string | undefined): readonly ChatMessage[] {
    const messages = thread.confirmed();
    const isTarget = (message: ChatMessage) =>
      messageId === undefined ? message?.actor !== 'system' : message?.id === messageId;
    const index = messages.findLastIndex(isTarget);
    if (index < 0) refuse('stale', 'That message cannot be run again. Choose another.');
    return messages.slice(0, index + 1);
  }

  const commands: Omit<ChatController, 'status'> = {
    send: ({ text }) => send(text),
    stop: thread.stop,
    retry(request) {
      const messages = through(request?.messageId);
      thread.startTurn(messages.at(-1)!.actor === 'assistant' ? messages.slice(0, -1) : messages);
    },
    editAndResubmit({ messageId, text }) {
      const messages = through(messageId);
      const edited = messages.at(-1)!;
      const kept = partsOf(edited).filter((part) => part?.type !== 'text');
      thread.startTurn(messages.with(-1, { ...edited, parts: [...kept, { type: 'text', text }] }));
    },
    respondToToolApproval: asksReader
      ? (decision) => thread.respond((part) => withDecision(part, decision), { decisions: [decision] })
      : undefined,
  };
  const answers: InputRequestController = {
    respond: (answer) => thread.respond((part) => withAnswer(part, answer), { answers: [answer] }),
  };
  const inputRequests = options.inputRequests ?? (asksReader ? answers : undefined);
  const attachments = converterFor(options, send);

  function read() {
    const { messages, status, error } = thread.state();
    const projected = project(messages, { running: isBusy(status) }, options);
    return withCapabilities(
      { identity, messages: projected, controller: { ...commands, status, error }, attachments, inputRequests },
      { retryTarget: 'message', availability: options.availability },
    );
  }

  const save = () => ({ threadId: identity.threadId, ...thread.save() });
  return owner.createStore(read, { getMessages: thread.confirmed, save });
}

/** A store for your own endpoint, or for none: Ghost keeps the messages, and `run` writes each reply. */
export function createLocalRuntime(given: LocalRun | LocalRuntimeOptions): LocalRuntime {
  const options: LocalRuntimeOptions = typeof given === 'function' ? { run: given } : given;
  if (typeof options?.run !== 'function') refuse('invalid', 'Pass an async generator function, alone or as run.');
  return createThreadRuntime({ asksReader: true }, options);
}
