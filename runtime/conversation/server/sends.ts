// The reader's messages, on their way to a server that keeps the thread.

import { errorOf } from '../../adapter/failure.js';
import { deepEqual } from '../../equal.js';
import { refuse } from '../../error.js';
import type { ChatFailure } from '../../model/commands.js';
import type { ChatMessage } from '../../model/message.js';
import { awaitsReader, findParts, partsOf, textOf } from '../../transcript.js';
import { AWAITING_ANSWER } from '../conversation.js';
import { notSent, provesNoEffect } from '../delivery.js';
import type { DriverRequest, MessageContent } from '../driver.js';
import type { Appended } from './appended.js';
import { succeeds, type ServerThread } from './thread.js';

/** How long Stop waits for the server to acknowledge a message, without which there is no run to stop. */
const ACKNOWLEDGEMENT_WAIT = 5000;
const UNACKNOWLEDGED: ChatFailure = {
  code: 'network',
  message: 'The server has not confirmed the message. It may still act on it.',
};

type Dispatch = (request: DriverRequest) => Promise<void>;

/** A message whose request failed in a way that leaves open whether the server has it. */
interface UnconfirmedMessage {
  readonly content: MessageContent;
  /** How many messages the user had in the thread before it. */
  readonly promptsBefore: number;
}

export interface Sends {
  readonly isSending: () => boolean;
  readonly send: (content: MessageContent) => Promise<void>;
  /** Sends a message during a run. */
  readonly steer: (content: MessageContent) => Promise<void>;
  /** Runs any command that starts a run, once the thread is up to date. */
  readonly submit: (dispatch: Dispatch) => Promise<void>;
  /** Waits for the message that is on its way, but not for long. Resolves with whether the server has it. */
  readonly acknowledged: () => Promise<boolean>;
  readonly clear: () => void;
}

const isSameContent = (a: MessageContent, b: MessageContent) =>
  a.text === b.text && a.files.length === b.files.length && a.files.every(({ url }, at) => url === b.files[at]!.url);

const linesOf = (text: string) => `\n${text.trim().replace(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : ' '))}\n`;

/** A server may add lines or parts to a message, and a file's name anywhere. Other words on the same line make it another tab's. */
function carries(prompt: ChatMessage, { text, files }: MessageContent): boolean {
  if (!text.trim()) return partsOf(prompt).some(({ type }) => type === 'file');
  if (files.length) return textOf(prompt).includes(text.trim());
  return partsOf(prompt).some((part) => part.type === 'text' && linesOf(part.text).includes(linesOf(text)));
}

export function createSends<Native>(thread: ServerThread<Native>, appended: Appended, onStart: () => void): Sends {
  const { host, link, driver } = thread;
  let unconfirmed: UnconfirmedMessage | undefined;
  let sending: { readonly done: Promise<void>; readonly request: AbortController } | undefined;

  const prompts = () => host.messages().filter(({ actor }) => actor === 'user');
  const openRequests = () => findParts(host.messages(), awaitsReader);

  /** Loads the thread, and refuses if that brings to light a run or a request that the reader has not seen. */
  async function catchUp(signal: AbortSignal, isDone?: () => boolean): Promise<void> {
    const seen = openRequests();
    // A server may take the message for the answer to a request, so that must still be the one that the reader saw.
    if (thread.id()) await (seen.length ? link.watch() : link.connect());
    if (thread.id() && !seen.length && (await driver().isBehind?.())) await link.refresh();
    signal.throwIfAborted();
    if (isDone?.()) return;
    const isNew = openRequests().some((request) => !seen.some((known) => deepEqual(known, request)));
    if (isNew && host.hasOpenRequest()) refuse('unavailable', AWAITING_ANSWER);
    if (driver().read().running) refuse('unavailable', 'The agent is still working. Wait for it, or stop it.');
  }

  async function createThread(request: DriverRequest): Promise<void> {
    try {
      thread.name(await driver().createThread!(request));
      await link.connect();
    } catch (error) {
      throw notSent(error);
    }
  }

  async function start(dispatch: Dispatch, request: DriverRequest): Promise<void> {
    if (!thread.id() && driver().createThread) await createThread(request);
    appended.add(host.appended());
    host.setAppended([]);
    const storing = appended.store();
    if (storing) await storing;
    request.signal.throwIfAborted();
    await appended.before(() => dispatch(request));
    host.responses.drop(host.responses.at('held'));
  }

  /** Shows the thread as busy while `work` is under way. */
  async function whileSending(work: Dispatch): Promise<void> {
    if (sending) refuse('duplicate', 'A message is already being sent. Wait for it to finish.');
    const request = new AbortController();
    // Connecting is shared with other commands, so it does not end with this request.
    const abandoned = new Promise<never>((_, reject) => {
      request.signal.addEventListener('abort', () => reject(request.signal.reason as Error));
    });
    onStart();
    const done = Promise.race([work(thread.requestWith(AbortSignal.any([request.signal, host.signal]))), abandoned]);
    sending = { request, done };
    host.changed();
    try {
      await done;
    } catch (error) {
      if (host.signal.aborted) refuse('stale', 'The thread was closed before the server confirmed the message.');
      throw error;
    } finally {
      sending = undefined;
      host.changed();
    }
  }

  function hasArrived({ content, promptsBefore }: UnconfirmedMessage): boolean {
    host.invalidate();
    return prompts()
      .slice(promptsBefore)
      .some((prompt) => carries(prompt, content));
  }

  async function askAbout(message: UnconfirmedMessage, signal: AbortSignal): Promise<void> {
    if (hasArrived(message)) return;
    if (!thread.id()) await driver().findThread?.(signal);
    if (thread.id()) await link.refresh();
  }

  async function sendOnce(content: MessageContent, request: DriverRequest): Promise<void> {
    const message = { content, promptsBefore: prompts().length };
    try {
      await driver().send(content, request);
    } catch (error) {
      if (provesNoEffect(error)) throw error;
      // Only the answer may have been lost. Given back, the message would then be sent twice.
      unconfirmed = message;
      if (!request.signal.aborted) await succeeds(askAbout(message, request.signal));
      if (request.signal.aborted || !hasArrived(message)) throw error;
    }
  }

  /** A message that was given back is not sent again if it turns out to have arrived, unless the reader could see that. */
  async function send(content: MessageContent, steers: boolean): Promise<void> {
    if (unconfirmed && hasArrived(unconfirmed)) unconfirmed = undefined;
    const earlier = unconfirmed && isSameContent(unconfirmed.content, content) ? unconfirmed : undefined;
    const isInThread = () => !!earlier && hasArrived(earlier);
    await whileSending(async (request) => {
      if (earlier) await askAbout(earlier, request.signal);
      if (!steers) await catchUp(request.signal, isInThread);
      if (isInThread()) return;
      await (steers ? sendOnce(content, request) : start((sent) => sendOnce(content, sent), request));
    });
    unconfirmed = undefined;
  }

  return {
    isSending: () => !!sending,
    send: (content) => send(content, false),
    steer: (content) => send(content, true),
    submit: (dispatch) =>
      whileSending(async (request) => {
        await catchUp(request.signal);
        await start(dispatch, request);
      }),
    async acknowledged() {
      if (!sending) return true;
      const { request, done } = sending;
      const timer = setTimeout(() => request.abort(errorOf(UNACKNOWLEDGED)), ACKNOWLEDGEMENT_WAIT);
      return succeeds(done).finally(() => clearTimeout(timer));
    },
    clear: () => (unconfirmed = undefined),
  };
}
