import { withCapabilities } from './capabilities.js';
import { errorOf, failureOf } from './failure.js';
import { createRuntimeOwner, type OwnedRuntime } from './owned-runtime.js';
import { createEmitter } from '../emitter.js';
import type { ChatFailure, ComposerSubmission } from '../model/commands.js';
import type { ChatIdentity, ChatRuntimeStore } from '../model/snapshot.js';

export interface LateRuntimePlan<Runtime> {
  /** The runtime is created with the same identity, so that nothing changes for the views when it arrives. */
  readonly identity: ChatIdentity;
  /** The thread has messages, which will show once the runtime is there. */
  readonly expectsHistory: boolean;
  /** Downloads the code, and resolves with the function that creates the runtime. */
  readonly load: () => Promise<() => Runtime>;
  /** For a download that is tried again by itself: calls the listener once it has arrived. Returns the function that unsubscribes. */
  readonly onArrival?: (listener: () => void) => () => void;
  readonly onReady?: () => void;
  readonly onError?: (error: unknown) => void;
}

/** A runtime whose code has to be downloaded. Until that is here, its store shows an empty thread and holds one message. */
export interface LateRuntime<Runtime> {
  readonly store: ChatRuntimeStore;
  readonly runtime: Runtime | undefined;
  readonly closed: boolean;
  /** Starts loading, unless that is under way or done. It resolves also after a failure, which the store shows. */
  readonly open: () => Promise<void>;
  readonly close: () => void;
}

const STOPPED: ChatFailure = { code: 'stopped', message: 'The chat had not finished loading.' };

export function createLateRuntime<Runtime extends OwnedRuntime>(plan: LateRuntimePlan<Runtime>): LateRuntime<Runtime> {
  const owner = createRuntimeOwner();
  const changes = createEmitter();
  let runtime: Runtime | undefined;
  let loading: Promise<void> | undefined;
  let failure: ChatFailure | undefined;
  /** Gives back the message that is waiting for the runtime. */
  let giveBack: (() => void) | undefined;

  async function load(): Promise<void> {
    try {
      const create = await plan.load();
      if (owner.signal.aborted) return;
      runtime = create();
      runtime.subscribe(changes.emit);
      plan.onReady?.();
    } catch (error) {
      failure = failureOf(error);
      loading = undefined;
      if (!owner.signal.aborted) plan.onError?.(error);
      throw error;
    } finally {
      owner.changed();
    }
  }

  const connect = () => (loading ??= load());
  const open = () => connect().catch(() => {});
  const stopFollowing = plan.onArrival?.(() => void open());

  const stop = () => giveBack?.();

  async function send(submission: ComposerSubmission): Promise<void> {
    // A page that is going will never send the message. Back in the composer, it is kept as a draft.
    globalThis.window?.addEventListener('pagehide', stop);
    try {
      await new Promise<void>((resolve, reject) => {
        giveBack = () => reject(errorOf(STOPPED));
        connect().then(resolve, reject);
        owner.changed();
      });
    } finally {
      globalThis.window?.removeEventListener('pagehide', stop);
      giveBack = undefined;
      owner.changed();
    }
    await runtime!.getSnapshot().controller.send(submission);
  }

  const whileLoading = owner.createStore(() => {
    const error = giveBack ? undefined : failure;
    const status = giveBack ? 'submitted' : error ? 'error' : 'ready';
    const commands = { send, stop, reconnect: error && connect };
    const controller = { ...commands, status, error, loading: plan.expectsHistory && !failure } as const;
    return withCapabilities({ identity: plan.identity, messages: [], controller });
  });
  whileLoading.subscribe(changes.emit);

  return {
    store: Object.freeze({
      getSnapshot: () => (runtime ?? whileLoading).getSnapshot(),
      getServerSnapshot: whileLoading.getServerSnapshot,
      subscribe: changes.subscribe,
    }),
    get runtime() {
      return runtime;
    },
    get closed() {
      return owner.signal.aborted;
    },
    open,
    close() {
      stopFollowing?.();
      stop();
      whileLoading.dispose();
      runtime?.dispose();
    },
  };
}
