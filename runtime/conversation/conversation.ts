import { withCapabilities } from '../adapter/capabilities.js';
import { createRuntimeOwner, type OwnedRuntime } from '../adapter/owned-runtime.js';
import { createProjector } from '../adapter/projector.js';
import { refuse, settledError } from '../error.js';
import { findDecided, findQuestion } from '../guards/requests.js';
import { waitingRequestsIn } from '../last-turn.js';
import { mentionsField, mentionsIn } from '../mentions.js';
import type { CapabilityName } from '../model/capabilities.js';
import type {
  ChatController,
  ChatStatus,
  InputAnswer,
  InputRequestController,
  RequestReference,
  ToolApprovalDecision,
} from '../model/commands.js';
import type { ChatAuthor, ChatMessage } from '../model/message.js';
import type { ChatPart } from '../model/parts.js';
import type { ChatRuntimeInput } from '../model/snapshot.js';
import type { MessageContent } from './driver.js';
import { isReply } from './endings.js';
import { createInlineConverter } from './files.js';
import type { CreateKeeper, Keeper, KeeperState } from './keeper.js';
import { resolveBody, type Fields, type RuntimeOptions } from './options.js';
import { outsideMessageOf, type AppendedMessage, type OutsideMessage } from './outside.js';
import { createResponses, isNamedBy } from './responses.js';
import { createShownMessages } from './shown.js';
import { isBrowserRequest } from './tools.js';
import { createTurnFields } from './turn-fields.js';
import { createWorkTimes } from './work-times.js';

export const AWAITING_ANSWER = 'Answer the pending request first.';
const STILL_LOADING = 'The thread is still loading.';

/** What every runtime on the engine has, besides its store. */
export interface ConversationMembers<Options> {
  /** Adds a message that no run wrote. It shows at once, and joins the thread when no run or request is open. */
  readonly append: (message: AppendedMessage) => void;
  /** Shows that this author is writing, until the next `append` or a call with no author. */
  readonly setTyping: (author?: ChatAuthor) => void;
  /** Replaces the options for later requests and projections. The thread, its history and its address stay as they are. */
  readonly setOptions: (options: Options) => void;
}

export interface Conversation<Options, Extras> {
  /** What a `ChatAdapter` returns. It is the same object until something changes. */
  readonly read: () => ChatRuntimeInput;
  readonly subscribe: (listener: () => void) => () => void;
  readonly dispose: () => void;
  /** For a host that renders by itself, and has just given the driver new state: the next `read` is fresh, and no listener is called. */
  readonly refresh: (options: Options) => void;
  /** Makes the guarded store, with the driver's `extras`. `adjust` may change what the store is given. */
  readonly createRuntime: (
    adjust?: (input: ChatRuntimeInput) => ChatRuntimeInput,
  ) => OwnedRuntime & ConversationMembers<Options> & Readonly<Extras>;
}

function statusOf<Native>(
  { busy, running, failure }: KeeperState<Native>,
  messages: readonly ChatMessage[],
): ChatStatus {
  if (!busy) return failure ? 'error' : 'ready';
  const last = messages.at(-1);
  return running && last && isReply(last) ? 'streaming' : 'submitted';
}

/** The engine. It turns a keeper's state into the runtime's input, and routes the reader's commands to it. */
export function createConversation<Native, Options extends RuntimeOptions<Native>, Extras extends object>(
  firstOptions: Options,
  createKeeper: CreateKeeper<Native, Options, Extras>,
): Conversation<Options, Extras> {
  const owner = createRuntimeOwner();
  const show = createShownMessages();
  const turnFields = createTurnFields();
  const workTimes = createWorkTimes((): Keeper<Native, Extras> => keeper, messages);
  let options = firstOptions;
  let typing: ChatAuthor | undefined;
  /** Messages from outside that wait for the run to end, or for its requests to be answered. */
  let appended: readonly OutsideMessage[] = [];
  let projected: readonly ChatMessage[] | undefined;
  let input: ChatRuntimeInput | undefined;
  let catchUpScheduled = false;
  let isOpen = false;

  function invalidate(): void {
    projected = input = undefined;
  }

  /** Held responses and messages from outside go on in a later microtask, because an SDK must not be called from its own callback. */
  function scheduleCatchUp(): void {
    if (catchUpScheduled || !(appended.length || responses.all().length)) return;
    catchUpScheduled = true;
    queueMicrotask(() => {
      catchUpScheduled = false;
      if (owner.signal.aborted) return;
      responses.sendIfReady();
      if (joinAppended()) changed();
    });
  }

  function changed(): void {
    invalidate();
    if (isOpen) workTimes.follow();
    scheduleCatchUp();
    owner.changed();
  }

  function messages(): readonly ChatMessage[] {
    const { natives, running, facts, mutated } = keeper.read();
    return (projected ??= project(natives, { running, facts, mutated }, driver.projectionOptions?.() ?? options));
  }

  const isOwnRequest = (part: ChatPart) =>
    part.type !== 'input-request' || isBrowserRequest(part) || (driver.ownsQuestion?.(part) ?? true);

  const responses = createResponses({
    messages,
    holdsBack: (part) => !keeper.takesResponsesSingly && isOwnRequest(part),
    isReady: () => keeper.takesResponsesSingly || (!keeper.read().busy && (driver.takesResponses?.() ?? true)),
    deliver: (sendable) => keeper.deliver(sendable),
    onFailure: (error) => keeper.fail(error),
    changed,
  });

  const keeper: Keeper<Native, Extras> = createKeeper({
    options: () => options,
    signal: owner.signal,
    subscribe: owner.subscribe,
    body: (threadId) => resolveBody(options, { threadId, fields: turnFields.read() }, driver.takesField),
    hasBody: () => !!options.body || Object.keys(turnFields.read()).length > 0,
    appended: () => appended,
    setAppended: (next) => void (appended = next),
    hasOpenRequest: () => hasOpenRequest(shownMessages()),
    responses,
    messages,
    invalidate,
    changed,
  });
  const { driver } = keeper;
  const project = createProjector(driver.projection);

  function shownMessages(): readonly ChatMessage[] {
    const { facts, versions } = keeper.read();
    const times = workTimes.read();
    return show(messages(), { facts, versions, times, responses: responses.all() }, appended);
  }

  /** Whether the backend waits for the reader, or for a response that is held or on its way. */
  function hasOpenRequest(shown: readonly ChatMessage[], ignores?: (request: ChatPart) => boolean): boolean {
    return (
      responses.all().some(({ request }) => !ignores?.(request)) ||
      waitingRequestsIn(shown).some(({ part }) => isOwnRequest(part) && !ignores?.(part))
    );
  }

  function joinAppended(): boolean {
    const { busy, loading } = keeper.read();
    if (!appended.length || busy || loading || keeper.replyMayGoOn?.() || hasOpenRequest(shownMessages())) return false;
    const joining = appended;
    appended = [];
    keeper.append(joining);
    return true;
  }

  function send({ text, files, mentions }: MessageContent, given?: Fields, deliver = keeper.send): Promise<void> {
    turnFields.beginTurn(given);
    return deliver({ text, files, ...mentionsField(mentionsIn(text, mentions)) });
  }

  const steer: ChatController['steer'] = ({ text, mentions, fields }) =>
    send({ text, files: [], mentions }, fields, keeper.steer);

  /** A backend may take a message for the answer to an open request, and the application may have turned sending off. */
  function canSteer({ running, closed }: KeeperState<Native>, shown: readonly ChatMessage[]): boolean {
    const isAllowed = (options.availability?.send ?? true) === true;
    return !!keeper.steer && running && !closed && isAllowed && !hasOpenRequest(shown);
  }

  const inlineConverter = createInlineConverter((text, files, given, mentions) =>
    send({ text, files, mentions }, given),
  );

  const commands = {
    send: ({ text, mentions, fields }) => send({ text, files: [], mentions }, fields),
    stop() {
      responses.drop(responses.at('held'));
      changed();
      return keeper.stop();
    },
    respondToToolApproval: turnFields.forResponse<ToolApprovalDecision>((decision) => {
      const request = findDecided(shownMessages(), decision);
      if (!request) throw settledError();
      return responses.respond({ messageId: decision.messageId, request, decision });
    }),
    takeBack(reference) {
      responses.drop(responses.at('held').filter((response) => isNamedBy(response, reference)));
      changed();
    },
  } satisfies Omit<ChatController, 'status'>;

  const inputRequests: InputRequestController = {
    respond: turnFields.forResponse<InputAnswer>((answer) => {
      const asked = findQuestion(shownMessages(), answer.requestId, answer.path);
      if (!asked) throw settledError();
      if (isOwnRequest(asked.request)) return responses.respond({ ...asked, answer });
      if (!options.inputRequests)
        refuse('unsupported', 'The backend did not ask this question. Give the runtime inputRequests.');
      return options.inputRequests.respond(answer);
    }),
  };

  function compose(): ChatRuntimeInput {
    const state = keeper.read();
    const shown = shownMessages();
    const lacking = driver.lacks?.() ?? [];
    const unless = <Command>(name: CapabilityName, command: Command) => (lacking.includes(name) ? undefined : command);
    const { retry, editAndResubmit, selectVersion, reconnect, sendAgain } = keeper.commands();
    const status = statusOf(state, messages());
    const canStart = state.closed ?? (state.startsAfterLoading && state.loading ? STILL_LOADING : !state.busy);
    const waitsForAnswers = canStart === true && driver.sendWaitsForAnswers && hasOpenRequest(shown, isBrowserRequest);
    const ownConverter = unless('attachments', inlineConverter);
    return withCapabilities(
      {
        identity: state.identity,
        messages: shown,
        controller: {
          ...commands,
          reconnect,
          sendAgain: sendAgain && turnFields.forResponse<RequestReference>(sendAgain),
          stop: unless('stop', commands.stop),
          retry: unless('retry', turnFields.forTurn(retry)),
          editAndResubmit: unless('edit', turnFields.forTurn(editAndResubmit)),
          steer: canSteer(state, shown) ? steer : undefined,
          selectVersion: unless('versions', selectVersion),
          respondToToolApproval: unless('toolApproval', commands.respondToToolApproval),
          status,
          error: status === 'error' ? state.failure : undefined,
          loading: state.loading,
          reconnecting: state.reconnecting,
          typing,
        },
        attachments: options.attachments ?? ownConverter,
        inputRequests: options.inputRequests ? inputRequests : unless('clarification', inputRequests),
      },
      {
        availability: options.availability,
        retryTarget: keeper.retryTarget,
        keepsToolResults: keeper.keepsToolResults,
        uploadsOnly: !options.attachments && !options.inlineFiles,
        native: {
          send: waitsForAnswers ? AWAITING_ANSWER : canStart,
          retry: canStart,
          edit: canStart,
          versions: canStart,
          stop: state.busy || !!state.paused,
        },
      },
    );
  }

  const read = () => (input ??= compose());

  const members: ConversationMembers<Options> = {
    append(given) {
      if (owner.signal.aborted) refuse('stale', 'The thread has been closed. Append to the latest runtime.');
      const message = outsideMessageOf(given);
      // A feed that reconnects may deliver a message again.
      if (shownMessages().some(({ id }) => id === message.id) || keeper.isInAnyVersion?.(message.id)) return;
      appended = [...appended, message];
      typing = undefined;
      joinAppended();
      changed();
    },
    setTyping(author) {
      typing = author;
      changed();
    },
    setOptions(next) {
      options = next;
      changed();
    },
  };

  keeper.open();
  driver.open?.();
  isOpen = true;
  return {
    read,
    subscribe: owner.subscribe,
    dispose: owner.dispose,
    refresh(next) {
      options = next;
      invalidate();
      scheduleCatchUp();
    },
    createRuntime: (adjust) =>
      owner.createStore(adjust ? () => adjust(read()) : read, { ...members, ...keeper.extras }),
  };
}
