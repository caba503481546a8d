import type { Lazy } from '../../../elements/shared/lazy/lazy.js';
import { withCapabilities } from '../../../runtime/adapter/capabilities.js';
import { errorOf, failureOf } from '../../../runtime/adapter/failure.js';
import { createRuntimeOwner, type OwnedRuntime } from '../../../runtime/adapter/owned-runtime.js';
import { createEmitter } from '../../../runtime/emitter.js';
import type { ChatFailure, ComposerSubmission } from '../../../runtime/model/commands.js';
import type { ChatIdentity, ChatRuntimeStore } from '../../../runtime/model/snapshot.js';

export interface ClientPlan<Runtime> {
  /** The runtime is created with the same identity, so that nothing changes for the views when it arrives. */
  readonly identity: ChatIdentity;
  /** The thread has messages, which will show once the runtime is there. */
  readonly expectsHistory: boolean;
  /** Downloads the adapter, and resolves with the function that creates its runtime. */
  readonly load: () => Promise<() => Runtime>;
  /** After a failed download it tries again by itself, and the client follows. */
  readonly adapter: Lazy<unknown>;
  readonly onReady: () => void;
  readonly onError: (error: unknown) => void;
}

/** One revision of a connection. Until the adapter has been downloaded, its store shows an empty thread and holds one message. */
export interface Client<Runtime> {
  readonly store: ChatRuntimeStore;
  readonly runtime: Runtime | undefined;
  readonly closed: boolean;
  /** Starts loading, unless that is under way or done. The store shows a failure. */
  readonly open: () => void;
  readonly close: () => void;
}

const STOPPED: ChatFailure = { code: 'stopped', message: 'The chat had not finished loading.' };

export function createClient<Runtime extends OwnedRuntime>(plan: ClientPlan<Runtime>): Client<Runtime> {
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
  const open = () => void connect().catch(() => {});
  const stopFollowing = plan.adapter.subscribe(() => plan.adapter.value && open());

  async function send(submission: ComposerSubmission): Promise<void> {
    try {
      await new Promise<void>((resolve, reject) => {
        giveBack = () => reject(errorOf(STOPPED));
        connect().then(resolve, reject);
        owner.changed();
      });
    } finally {
      giveBack = undefined;
      owner.changed();
    }
    await runtime!.getSnapshot().controller.send(submission);
  }

  const whileLoading = owner.createStore(() => {
    const error = giveBack ? undefined : failure;
    const status = giveBack ? 'submitted' : error ? 'error' : 'ready';
    const commands = { send, stop: () => giveBack?.(), reconnect: error && connect };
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
      stopFollowing();
      giveBack?.();
      whileLoading.dispose();
      runtime?.dispose();
    },
  };
}
