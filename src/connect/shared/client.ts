import { withCapabilities } from '../../../runtime/adapter/capabilities.js';
import { failureOf } from '../../../runtime/adapter/failure.js';
import { createRuntimeOwner, type OwnedRuntime } from '../../../runtime/adapter/owned-runtime.js';
import { createEmitter } from '../../../runtime/emitter.js';
import { reuse } from '../../../runtime/equal.js';
import type { ChatFailure, ComposerSubmission } from '../../../runtime/model/commands.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatIdentity, ChatRuntimeSnapshot, ChatRuntimeStore } from '../../../runtime/model/snapshot.js';

export interface ClientPlan<Runtime> {
  readonly identity: ChatIdentity;
  /** What stays on screen until the runtime is there. */
  readonly messages: readonly ChatMessage[];
  /** The server has a transcript to send. */
  readonly expectsHistory: boolean;
  /** Downloads the adapter, and resolves with the function that creates its runtime. */
  readonly load: () => Promise<() => Runtime>;
  readonly onReady: () => void;
  readonly onError: (error: unknown) => void;
}

/** One revision of a connection. Its store works before, and without, the adapter's runtime. */
export interface Client<Runtime> {
  readonly store: ChatRuntimeStore;
  readonly runtime: Runtime | undefined;
  readonly closed: boolean;
  /** Starts loading, unless that is under way or done. The store shows a failure. */
  readonly open: () => void;
  readonly close: () => void;
}

/**
 * Drafts belong to a thread ID, so the one that the views saw first stands in for the one that the runtime makes up.
 * The messages that they saw stay until the runtime has loaded its own.
 */
function continueFrom(
  runtime: ChatRuntimeStore,
  { threadId }: ChatIdentity,
  seen: readonly ChatMessage[],
): () => ChatRuntimeSnapshot {
  const own = runtime.getSnapshot().identity.threadId;
  let shown: ChatRuntimeSnapshot | undefined;
  return () => {
    const snapshot = runtime.getSnapshot();
    const identity =
      snapshot.identity.threadId === own
        ? reuse(shown?.identity, Object.freeze({ ...snapshot.identity, threadId }))
        : snapshot.identity;
    const messages = snapshot.controller.loading && !snapshot.messages.length ? seen : snapshot.messages;
    return (shown = reuse(shown, Object.freeze({ ...snapshot, identity, messages })));
  };
}

export function createClient<Runtime extends OwnedRuntime>(plan: ClientPlan<Runtime>): Client<Runtime> {
  const { identity, messages } = plan;
  const owner = createRuntimeOwner();
  const changes = createEmitter();
  let runtime: Runtime | undefined;
  let loading: Promise<void> | undefined;
  let failure: ChatFailure | undefined;
  /** Gives back the message that is waiting for the runtime. */
  let withdraw: (() => void) | undefined;

  async function load(): Promise<void> {
    try {
      const create = await plan.load();
      if (owner.signal.aborted) return;
      runtime = create();
      read = continueFrom(runtime, identity, messages);
      runtime.subscribe(changes.emit);
      plan.onReady();
    } catch (error) {
      failure = failureOf(error);
      loading = undefined;
      if (!owner.signal.aborted) plan.onError(error);
      throw error;
    } finally {
      owner.changed();
    }
  }

  const connect = () => (loading ??= load());

  async function send(submission: ComposerSubmission): Promise<void> {
    try {
      await new Promise<void>((resolve, reject) => {
        withdraw = () => reject(new Error('The chat had not finished loading.'));
        connect().then(resolve, reject);
        owner.changed();
      });
    } finally {
      withdraw = undefined;
      owner.changed();
    }
    await read().controller.send(submission);
  }

  const standIn = owner.createStore(() => {
    const error = withdraw ? undefined : failure;
    const status = withdraw ? 'submitted' : error ? 'error' : 'ready';
    const controller = {
      status,
      error,
      loading: plan.expectsHistory && !failure,
      send,
      stop: () => withdraw?.(),
      reconnect: error && connect,
    } as const;
    return withCapabilities({ identity, messages, controller });
  });
  let read = standIn.getSnapshot;
  standIn.subscribe(changes.emit);

  return {
    store: Object.freeze({
      getSnapshot: () => read(),
      getServerSnapshot: standIn.getServerSnapshot,
      subscribe: changes.subscribe,
    }),
    get runtime() {
      return runtime;
    },
    get closed() {
      return owner.signal.aborted;
    },
    open: () => void connect().catch(() => {}),
    close() {
      withdraw?.();
      standIn.dispose();
      runtime?.dispose();
    },
  };
}
