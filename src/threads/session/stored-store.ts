// The store that views get of a stored thread. It is the runtime's own, except that a command first claims the thread.

import { errorOf } from '../../../runtime/adapter/failure.js';
import { NO_REPLY } from '../../../runtime/conversation/endings.js';
import { createEmitter } from '../../../runtime/emitter.js';
import { reuse } from '../../../runtime/equal.js';
import { refuse } from '../../../runtime/error.js';
import { createId } from '../../../runtime/id.js';
import type { Capability, CapabilityName, ChatCapabilities } from '../../../runtime/model/capabilities.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatRuntimeSnapshot, ChatRuntimeStore, GuardedChatController } from '../../../runtime/model/snapshot.js';

export interface StoredState {
  readonly isLoading: boolean;
  /** The thread could not be opened, and takes no command. */
  readonly loadError?: ChatFailure;
  readonly storageError?: ChatFailure;
  /** The run on show is another page's. */
  readonly isWatching: boolean;
  readonly canStopOwner: boolean;
}

export interface StoredCommands {
  /** Whether a command can go to the runtime at once. */
  readonly needsNoClaim: () => boolean;
  /** Calls `command` once this page has the thread, with all that other pages wrote. Only a send comes with a `signal`. */
  readonly withClaim: (command: () => Promise<void>, signal?: AbortSignal) => Promise<void>;
  readonly untilStored: (signal: AbortSignal) => Promise<void>;
  readonly stopOwner: () => void;
  /** Is left out for a failure that another attempt cannot mend. */
  readonly loadAgain: () => (() => Promise<void>) | undefined;
}

const CLAIMING = ['retry', 'editAndResubmit', 'respondToToolApproval', 'selectVersion', 'sendAgain'] as const;
/** A message that waits for longer than this shows in the thread as queued. */
const NOTICEABLE_MS = 150;

function withAvailability(
  given: ChatCapabilities,
  changes: Partial<Record<CapabilityName, boolean>>,
): ChatCapabilities {
  const changed = Object.entries(changes).map(([name, available]): [string, Capability] => {
    const capability: Capability = given[name as CapabilityName];
    const isOffered = capability.support === 'supported' && !capability.hidden;
    return [name, isOffered ? { ...capability, available, reason: undefined } : capability];
  });
  return changed.length ? { ...given, ...Object.fromEntries(changed) } : given;
}

export function createStoredStore(runtime: ChatRuntimeStore, commands: StoredCommands, first: StoredState) {
  const changes = createEmitter();
  let state = first;
  /** The message that waits for the thread to load, or for another page's run to end. */
  let waiting: { readonly request: AbortController; readonly shown?: ChatMessage } | undefined;
  /** The sends whose message is in no record yet. */
  const unstored = new Set<AbortController>();
  let last: { source?: ChatRuntimeSnapshot; snapshot?: ChatRuntimeSnapshot } = {};
  const own = () => runtime.getSnapshot().controller;

  function changed(): void {
    last = { snapshot: last.snapshot };
    changes.emit();
  }

  const send: GuardedChatController['send'] = async (submission) => {
    if (waiting) refuse('duplicate', 'This command is already pending. Wait for it to finish.');
    if (commands.needsNoClaim()) return own().send(submission);
    const request = new AbortController();
    const timer = setTimeout(() => {
      const parts = [{ type: 'text', text: submission.text } as const];
      waiting = { request, shown: { id: createId(), actor: 'user', status: 'queued', parts } };
      changed();
    }, NOTICEABLE_MS);
    function endWait(): void {
      clearTimeout(timer);
      if (waiting?.request !== request) return;
      waiting = undefined;
      changed();
    }
    async function dispatch(): Promise<void> {
      const sent = own().send(submission);
      endWait();
      await Promise.all([sent, commands.untilStored(request.signal).then(() => unstored.delete(request))]);
    }
    waiting = { request };
    unstored.add(request);
    changed();
    await commands.withClaim(dispatch, request.signal).finally(() => {
      unstored.delete(request);
      endWait();
    });
  };

  async function stop(): Promise<void> {
    if (waiting) waiting.request.abort(errorOf(NO_REPLY.stopped));
    else if (state.canStopOwner) commands.stopOwner();
    else await own().stop();
  }

  const claiming =
    <Request>(pick: () => ((request: Request) => Promise<void>) | undefined) =>
    (request: Request) => {
      const command = async () =>
        (pick() ?? refuse('stale', 'The thread has changed. Use the latest snapshot.'))(request);
      return commands.needsNoClaim() ? command() : commands.withClaim(command);
    };
  const claimed = CLAIMING.map((name) => [name, claiming<never>(() => own()[name])] as const);
  const inputRequests = Object.freeze({ respond: claiming(() => runtime.getSnapshot().inputRequests?.respond) });

  function controllerOf(given: GuardedChatController): GuardedChatController {
    const { loadError, storageError } = state;
    const offered = Object.fromEntries(claimed.filter(([name]) => given[name]));
    const controller = { ...given, ...offered, send, stop, storageError };
    if (loadError)
      return { ...controller, status: 'error', error: loadError, loading: undefined, reconnect: commands.loadAgain() };
    return waiting && !state.isWatching ? { ...controller, status: 'submitted', error: undefined } : controller;
  }

  function availability(): Partial<Record<CapabilityName, boolean>> {
    const noTurn = { send: false, retry: false, edit: false, versions: false };
    const noResponse = { toolApproval: false, clarification: false };
    if (state.loadError) return { ...noTurn, ...noResponse };
    if (waiting) return { ...noTurn, ...noResponse, stop: true };
    if (state.isWatching) return { ...noResponse, stop: state.canStopOwner };
    return state.isLoading ? { send: true } : {};
  }

  function getSnapshot(): ChatRuntimeSnapshot {
    const source = runtime.getSnapshot();
    const { source: before, snapshot: shown } = last;
    if (source === before) return shown!;
    // A token changes only the messages.
    const controller = source.controller === before?.controller ? shown!.controller : controllerOf(source.controller);
    const capabilities =
      source.capabilities === before?.capabilities
        ? shown!.capabilities
        : withAvailability(source.capabilities, availability());
    const snapshot = Object.freeze({
      ...source,
      messages: waiting?.shown ? [...source.messages, waiting.shown] : source.messages,
      controller: reuse(shown?.controller, controller),
      capabilities,
      inputRequests: source.inputRequests && inputRequests,
    });
    last = { source, snapshot: reuse(shown, snapshot) };
    return last.snapshot!;
  }

  return {
    getSnapshot,
    /** Rejects each send that is not stored yet, which returns its message to the composer. */
    giveBack: () => unstored.forEach((request) => request.abort(errorOf(NO_REPLY.stopped))),
    subscribe: changes.subscribe,
    /** Passes on a change of the runtime. */
    emit: changes.emit,
    setState(next: StoredState): void {
      if (reuse(state, next) === state) return;
      state = next;
      changed();
    },
  };
}
