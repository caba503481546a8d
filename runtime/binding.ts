import { reuse } from './equal.js';
import { ChatRuntimeError, refuse } from './error.js';
import { completeCapabilities } from './guards/capabilities.js';
import { guardCommands, type GuardedCommands } from './guards/commands.js';
import { createLocks, type Locks } from './guards/locks.js';
import { isRevision } from './guards/requests.js';
import type { ChatCapabilities } from './model/capabilities.js';
import type { ChatIdentity, ChatRuntimeInput, ChatRuntimeSnapshot } from './model/snapshot.js';

export interface ChatRuntimeBinding {
  /** Projects `input`, by default the current one. Commands always act on the current one. */
  (input?: ChatRuntimeInput): ChatRuntimeSnapshot;
  /** Makes every command of this binding `stale`, for good. */
  readonly end: () => void;
}

interface Scope {
  readonly identity: ChatIdentity;
  readonly lifetime: AbortController;
  readonly locks: Locks;
  readonly commands: GuardedCommands;
}

/** Whether two identities name the same thread at the same revision. The run is not part of the scope. */
export function sameScope(a: ChatIdentity | undefined, b: ChatIdentity | undefined): boolean {
  return a?.threadId === b?.threadId && a?.revision === b?.revision;
}

function assertValid(input: ChatRuntimeInput): void {
  const identity = input?.identity;
  if (typeof identity?.threadId !== 'string' || !identity.threadId || !isRevision(identity.revision)) {
    refuse('invalid', 'Give identity a threadId and a nonnegative integer revision.');
  }
  if (!Array.isArray(input.messages) || !input.controller)
    refuse('invalid', 'Give the snapshot a messages array and a controller.');
}

/** Checks an input, and completes its capabilities. */
function validate(input: ChatRuntimeInput, previous?: ChatCapabilities): ChatCapabilities {
  try {
    assertValid(input);
    return completeCapabilities(input, previous);
  } catch (error) {
    const threadId = input?.identity?.threadId;
    if (error instanceof ChatRuntimeError && typeof threadId === 'string') error.threadId = threadId;
    throw error;
  }
}

/** Guards one owner's commands. Keep one binding for each owner, so that pending guards survive updates. */
export function createChatRuntimeBinding(
  getCurrent: () => ChatRuntimeInput,
  { server = false }: { server?: boolean } = {},
): ChatRuntimeBinding {
  let scope: Scope | undefined;
  let ended = false;
  let projected: ChatRuntimeInput | undefined;
  let snapshot: ChatRuntimeSnapshot | undefined;

  function openScope(identity: ChatIdentity): Scope {
    const lifetime = new AbortController();
    const locks = createLocks();
    const current = () => {
      const input = lifetime.signal.aborted || ended ? undefined : getCurrent();
      if (!input || !sameScope(identity, input.identity)) {
        lifetime.abort();
        refuse('stale', 'The thread has changed. Use the latest snapshot.');
      }
      validate(input);
      locks.releaseAcknowledged(input.messages);
      return input;
    };
    return { identity, lifetime, locks, commands: guardCommands({ current, signal: lifetime.signal, locks, server }) };
  }

  function project(input = getCurrent()): ChatRuntimeSnapshot {
    // Even an input that proves invalid shows that the owner has left the scope.
    if (!sameScope(scope?.identity, input?.identity)) scope?.lifetime.abort();
    const live = scope && (ended || !scope.lifetime.signal.aborted);
    if (live && input === projected) return snapshot!;
    const capabilities = validate(input, snapshot?.capabilities);
    const identity = Object.freeze(reuse(snapshot?.identity, { ...input.identity }));
    if (!scope || !live) scope = openScope(identity);
    scope.locks.releaseAcknowledged(input.messages);

    const { send, stop, retry, editAndResubmit, respondToToolApproval, selectVersion, respond } = scope.commands;
    const { status, error, loading, reconnecting, typing, steer, reconnect, takeBack, sendAgain } = input.controller;
    const controller = {
      send,
      stop,
      retry,
      editAndResubmit,
      respondToToolApproval,
      selectVersion,
      status,
      loading: loading || undefined,
      reconnecting: reconnecting || undefined,
      typing: reuse(snapshot?.controller.typing, typing),
      // Copied, because an `Error` fits this type and has no enumerable fields to compare.
      error: reuse(snapshot?.controller.error, error && { ...error, message: error.message }),
      steer: steer && scope.commands.steer,
      reconnect: reconnect && scope.commands.reconnect,
      takeBack: takeBack && scope.commands.takeBack,
      sendAgain: sendAgain && scope.commands.sendAgain,
    };
    projected = input;
    return (snapshot = reuse(
      snapshot,
      Object.freeze({
        identity,
        messages: input.messages,
        capabilities,
        controller: Object.freeze(reuse(snapshot?.controller, controller)),
        inputRequests: input.inputRequests && Object.freeze(reuse(snapshot?.inputRequests, { respond })),
      }),
    ));
  }

  function end(): void {
    ended = true;
    scope?.lifetime.abort();
  }

  return Object.freeze(Object.assign(project, { end }));
}
