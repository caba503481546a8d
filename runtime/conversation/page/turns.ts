// The commands that change a thread which the page keeps. Each one either gets its answer, or leaves the thread as it was.

import { refuseBusy } from '../../adapter/capabilities.js';
import type { ProjectionOptions } from '../../adapter/draft.js';
import { withFacts } from '../../adapter/facts.js';
import { errorOf, toError } from '../../adapter/failure.js';
import { idOf, projectOnce, withSubagentRecords } from '../../adapter/projector.js';
import { refuse, settledError } from '../../error.js';
import { createId } from '../../id.js';
import type { EditRequest, RetryRequest, VersionRequest } from '../../model/commands.js';
import type { ChatMessage } from '../../model/message.js';
import { findMessage, withSubagentMessages } from '../../transcript.js';
import { isAlreadyDecided, provesNoEffect, returnsMessage } from '../delivery.js';
import type { MessageContent, ReaderResponse, Turn } from '../driver.js';
import {
  countContent,
  isReply,
  NO_REPLY,
  withoutEnding,
  withoutUnknown,
  withUnknown,
  withUnknownClosed,
} from '../endings.js';
import { editedContent, userMessage } from '../files.js';
import type { Thread } from '../kept.js';
import { sendablePartOf, type OutsideMessage } from '../outside.js';
import { isApproval, isAwaited } from '../responses.js';
import { isBrowserRequest } from '../tools.js';
import { joinAt, splitAt, withNewVersion, withVersionShown, type ForkPlace } from '../versions.js';
import { lastActedCall, settledFacts } from './finished-steps.js';
import type { RunResult, RunWatcher } from './runs.js';
import type { ThreadHost } from './thread-host.js';
import type { ToolCalls } from './tool-calls.js';

function refuseGone(): never {
  refuse('stale', 'That message cannot be run again. Choose another.');
}

export function createTurns<Native>(host: ThreadHost<Native, ProjectionOptions<Native>>, toolCalls: ToolCalls<Native>) {
  const { driver, responses } = host;
  const nativeId = (native: Native) => idOf(driver.projection, native);

  /** Reading files takes time, in which a run may have begun. */
  function assertIdle(): void {
    if (host.isBusy()) refuseBusy();
  }

  function withOutside(thread: Thread<Native>, messages: readonly OutsideMessage[]): Thread<Native> {
    return {
      ...thread,
      messages: [...thread.messages, ...messages.map((message) => driver.toNative(sendablePartOf(message)))],
      facts: messages.reduce((facts, outside) => withFacts(facts, outside.id, { outside }), thread.facts),
    };
  }

  /** The reader's held responses belong to the thread as it is, so they come back if a command leaves it so. */
  function checkpoint() {
    const before = host.capture();
    const held = responses.at('held').filter((response) => isAwaited(response, host.messages()));
    responses.drop(responses.at('held'));
    const undo = () => {
      host.restore(before);
      responses.mark(held, 'held');
      return 'settled' as const;
    };
    return { before, held, undo };
  }

  function startTurn(thread: Thread<Native>, turn: Omit<Turn<Native>, 'after'>, watcher: RunWatcher): void {
    host.adopt({ ...thread, facts: withUnknownClosed(thread.facts), failure: undefined });
    host.startRun((run) => driver.start({ ...turn, after: thread.messages }, run), watcher);
  }

  function send(content: MessageContent): Promise<void> {
    return new Promise((resolve, reject) => {
      assertIdle();
      const prompt = driver.toNative(userMessage(createId(), content));
      const { before, held, undo } = checkpoint();
      const appended = host.appended();
      host.setAppended([]);
      const delivered = held.filter((response) => !isApproval(response));
      const forBrowser = delivered.filter(({ request }) => isBrowserRequest(request));
      const forBackend = delivered.filter(({ request }) => !isBrowserRequest(request));
      const thread = withOutside(forBrowser.reduce(toolCalls.withResponse, before), appended);
      const turn = { trigger: 'send', prompt, responses: forBackend } as const;
      startTurn(thread, turn, {
        onAccept: resolve,
        onEnd({ accepted, error }) {
          if (accepted || !returnsMessage(error)) return resolve();
          reject(toError(error));
          host.setAppended([...appended, ...host.appended()]);
          return undo();
        },
      });
    });
  }

  /** What follows a message of the thread. */
  function messagesAfter(anchorId: string): readonly ChatMessage[] {
    const messages = host.messages();
    return messages.slice(messages.findLastIndex(({ id }) => id === anchorId) + 1);
  }

  /** Runs a turn in place of what the thread has at `place`, which becomes a version. `kept` begins the new one. */
  function replace(
    place: ForkPlace,
    kept: Pick<Thread<Native>, 'messages' | 'facts'>,
    turn: Omit<Turn<Native>, 'after'>,
  ) {
    return new Promise<void>((resolve, reject) => {
      const keptContent = countContent(
        projectOnce(driver.projection, kept, driver.projectionOptions?.() ?? host.options()),
      );
      const hasReply = () => countContent(messagesAfter(place.anchorId)) > keptContent;
      // A reply that failed before its first word is not worth a version, and there is nothing to put back.
      const replacesSomething = place.kind === 'edits' || hasReply();
      const { before, undo } = checkpoint();
      const split = splitAt(before, place, driver.projection);
      const tail = { ...kept, state: before.state };
      let replied = false;

      function onChange(): void {
        replied ||= host.isAccepted() && hasReply();
        if (replied) resolve();
      }

      function onEnd({ ending, accepted, error, repliesLater }: RunResult) {
        if (replied || (accepted && hasReply()) || (repliesLater && place.kind === 'edits')) return resolve();
        // The edited text has to go back to the editor, while a stopped retry has lost nothing.
        if (ending === 'stopped' && place.kind === 'replies') resolve();
        else
          reject(error === undefined ? errorOf(NO_REPLY[ending === 'stopped' ? 'stopped' : 'empty']) : toError(error));
        return undo();
      }

      const next = joinAt(replacesSomething ? withNewVersion(split, tail) : { ...split, tail }, place);
      startTurn(next, turn, replacesSomething ? { onChange, onEnd } : { onAccept: resolve, onEnd: () => resolve() });
    });
  }

  /** The start of a turn's replies, up to the last call that was acted on. A retry keeps that, so that the tool does not run again. */
  function finishedSteps(
    place: ForkPlace,
    replies: readonly ChatMessage[],
  ): Pick<Thread<Native>, 'messages' | 'facts'> {
    const { tail } = splitAt(host.capture(), place, driver.projection);
    const call = lastActedCall(replies, tail.facts);
    if (!call || !driver.upToCall) return { messages: [], facts: new Map() };

    const nextTurn = messagesAfter(place.anchorId)[replies.length];
    const end = nextTurn ? tail.messages.findIndex((native) => nativeId(native) === nextTurn.id) : undefined;
    const messages = driver.upToCall(tail.messages.slice(0, end), call.messageId, call.toolCallId);
    const kept = withSubagentMessages(projectOnce(driver.projection, { messages }));
    const facts = withSubagentRecords(driver.projection, messages)
      .map(nativeId)
      .map((id = '') => [id, settledFacts(tail.facts.get(id), findMessage(kept, id))] as const);
    return { messages, facts: new Map(facts) };
  }

  function retry(request?: RetryRequest): Promise<void> {
    assertIdle();
    const messages = host.messages();
    const target = messages.findLastIndex(({ id, actor }) =>
      request?.messageId ? id === request.messageId : actor !== 'system',
    );
    const anchor = messages.findLastIndex((message, index) => index <= target && !isReply(message));
    // With no question before it, a retry would send the model an empty thread.
    if (!messages.some(({ actor }, index) => index <= anchor && actor === 'user')) refuseGone();
    const following = messages.slice(anchor + 1);
    const turnLength = following.findIndex((message) => !isReply(message));
    const replies = turnLength < 0 ? following : following.slice(0, turnLength);
    const place = { kind: 'replies', anchorId: messages[anchor]!.id } as const;
    return replace(place, finishedSteps(place, replies), {
      trigger: 'retry',
      messageId: request?.messageId,
      responses: [],
    });
  }

  function editAndResubmit(request: EditRequest): Promise<void> {
    assertIdle();
    const { messageId } = request;
    const edited = driver.read().messages.findLast((native) => nativeId(native) === messageId) ?? refuseGone();
    const prompt = driver.toNative(userMessage(messageId, editedContent(host.messages(), request)), edited);
    const turn = { trigger: 'edit', prompt, messageId, responses: [] } as const;
    return replace({ kind: 'edits', anchorId: messageId }, { messages: [], facts: new Map() }, turn);
  }

  function selectVersion({ messageId, index }: VersionRequest): void {
    assertIdle();
    const messages = host.messages();
    const previous = messages[messages.findLastIndex(({ id }) => id === messageId) - 1];
    const { before } = checkpoint();
    const place: ForkPlace = before.facts.get(messageId)?.edits
      ? { kind: 'edits', anchorId: messageId }
      : { kind: 'replies', anchorId: previous?.id ?? refuseGone() };
    host.restore(joinAt(withVersionShown(splitAt(before, place, driver.projection), index), place));
    host.changed();
  }

  function deliver(sent: readonly ReaderResponse[]): Promise<void> {
    return new Promise((resolve, reject) => {
      if (!driver.resume) throw settledError();
      if (toolCalls.take(sent)) return resolve();
      const before = host.capture();
      const facts = withoutEnding(withoutUnknown(before.facts, sent), host.messages());
      host.adopt({ ...before, facts, failure: undefined });
      const resume = host.whenStored((run) => driver.resume!(sent, run));
      host.startRun(resume, {
        onAccept() {
          responses.drop(sent);
          resolve();
        },
        onEnd({ accepted, error }) {
          if (accepted) return;
          responses.drop(sent);
          if (error !== undefined && provesNoEffect(error)) {
            host.restore(before);
            reject(toError(error));
            return 'settled';
          }
          const alreadyDecided = isAlreadyDecided(error);
          const now = host.capture();
          host.adopt({ ...now, facts: withUnknown(now.facts, sent, { alreadyDecided }) });
          resolve();
          return alreadyDecided ? 'settled' : undefined;
        },
      });
    });
  }

  /** The thread has moved on from a failed run, whose reply keeps its own ending. */
  function append(messages: readonly OutsideMessage[]): void {
    host.restore({ ...withOutside(host.capture(), messages), failure: undefined });
  }

  return { send, retry, editAndResubmit, selectVersion, deliver, append };
}
