import { isBusy, withCapabilities } from '../../runtime/adapter/capabilities.js';
import { DISCONNECTED } from '../../runtime/adapter/failure.js';
import { createRuntimeOwner, type OwnedRuntime } from '../../runtime/adapter/owned-runtime.js';
import { createProjector } from '../../runtime/adapter/projector.js';
import { refuse } from '../../runtime/error.js';
import type { ChatAvailability } from '../../runtime/model/capabilities.js';
import type {
  ChatFailure,
  ChatStatus,
  ComposerSubmission,
  EditRequest,
  InputAnswer,
  RetryRequest,
  ToolApprovalDecision,
} from '../../runtime/model/commands.js';
import type { ChatMessage, MessageStatus } from '../../runtime/model/message.js';
import type { ChatPart, InputField, ToolPart } from '../../runtime/model/parts.js';

/** A command that passed the guards and reached the store. */
export type ScriptedCommand =
  | ({ readonly type: 'send' } & ComposerSubmission)
  | { readonly type: 'stop' }
  | ({ readonly type: 'retry' } & RetryRequest)
  | ({ readonly type: 'edit' } & EditRequest)
  | ({ readonly type: 'approval' } & ToolApprovalDecision)
  | ({ readonly type: 'answer' } & InputAnswer);

export interface ScriptedStoreOptions {
  readonly threadId?: string;
  readonly revision?: number;
  readonly messages?: readonly ChatMessage[];
  readonly availability?: ChatAvailability;
  /** Runs before the store acts on a command. Throw to reject the command. */
  readonly onCommand?: (command: ScriptedCommand) => void;
}

/** The assistant's side of the conversation. Each call publishes at once. */
export interface Script {
  readonly commands: readonly ScriptedCommand[];
  /** Streams text into the reply, and starts a reply if there is none. */
  readonly write: (text: string) => void;
  readonly add: (part: ChatPart) => void;
  /** Pauses the run on a call that needs approval, and returns the call's ID. */
  readonly requestApproval: (toolName: string, input?: unknown) => string;
  readonly settleTool: (toolCallId: string, result: { readonly output: unknown } | { readonly error: string }) => void;
  /** Pauses the run on a question, and returns the request's ID. */
  readonly ask: (prompt: string, fields?: readonly InputField[]) => string;
  readonly finish: () => void;
  /** Ends the run with an error. The default is a lost connection. */
  readonly fail: (failure?: ChatFailure) => void;
}

export type ScriptedStore = OwnedRuntime & Script;

/** A store with the real guards and no backend, timers or randomness: the test plays the assistant. */
export function createScriptedStore(options: ScriptedStoreOptions = {}): ScriptedStore {
  const owner = createRuntimeOwner();
  const project = createProjector<ChatMessage>({ draft: (message) => message });
  const identity = { threadId: options.threadId ?? 'scripted', revision: options.revision ?? 0 };
  const commands: ScriptedCommand[] = [];
  let messages = options.messages ?? [];
  let status: ChatStatus = 'ready';
  let error: ChatFailure | undefined;
  let ids = 0;

  function nextId(kind: string): string {
    const id = `${kind}-${++ids}`;
    return JSON.stringify(options.messages ?? []).includes(`"${id}"`) ? nextId(kind) : id;
  }

  function publish(next: ChatStatus, failure?: ChatFailure): void {
    status = next;
    error = failure;
    owner.changed();
  }

  function changeReply(change: (parts: readonly ChatPart[]) => readonly ChatPart[], next: ChatStatus): void {
    const last = messages.at(-1);
    // A reply that has ended for good is never added to.
    const open = last?.actor === 'assistant' && (last.status ?? 'streaming') === 'streaming';
    const reply: ChatMessage = open ? last : { id: nextId('message'), actor: 'assistant', parts: [] };
    messages = [...(open ? messages.slice(0, -1) : messages), { ...reply, parts: change(reply.parts) }];
    publish(next);
  }

  function changeParts(change: (part: ChatPart) => ChatPart | false): void {
    messages = messages.map((message) => ({ ...message, parts: message.parts.map((part) => change(part) || part) }));
  }

  function changeTool(toolCallId: string, change: Partial<ToolPart>): void {
    const matches = (part: ChatPart): part is ToolPart => part.type === 'tool' && part.toolCallId === toolCallId;
    if (!messages.some(({ parts }) => parts.some(matches))) refuse('invalid', `There is no tool call ${toolCallId}.`);
    changeParts((part) => matches(part) && { ...part, ...change });
  }

  function end(ending: MessageStatus, failure?: ChatFailure): void {
    const last = messages.at(-1);
    if (last?.actor === 'assistant' && (isBusy(status) || !last.status))
      messages = messages.with(-1, { ...last, status: ending });
    publish(failure ? 'error' : 'ready', failure);
  }

  function startTurn(kept: readonly ChatMessage[]): void {
    messages = kept;
    publish('submitted');
  }

  /** The run goes on once no request in the reply is waiting. */
  function resume(): void {
    const waits = (part: ChatPart) =>
      (part.type === 'tool' && part.approval?.state === 'pending') ||
      (part.type === 'input-request' && part.state === 'pending');
    publish(messages.at(-1)?.parts.some(waits) ? 'ready' : 'streaming');
  }

  function receive(command: ScriptedCommand): void {
    commands.push(command);
    options.onCommand?.(command);
  }

  function send(submission: ComposerSubmission): void {
    receive({ type: 'send', ...submission });
    const { text, attachments } = submission;
    const files = attachments.map(({ id, name, mediaType, url }): ChatPart => ({
      type: 'file',
      id,
      name,
      mediaType,
      url,
    }));
    const parts: ChatPart[] = text ? [{ type: 'text', text }, ...files] : files;
    startTurn([...messages, { id: nextId('message'), actor: 'user', parts }]);
  }

  const controller = {
    send,
    stop() {
      receive({ type: 'stop' });
      end('stopped');
    },
    retry(request?: RetryRequest) {
      receive({ type: 'retry', ...request });
      startTurn(messages.slice(0, messages.findLastIndex(({ actor }) => actor === 'user') + 1));
    },
    editAndResubmit(request: EditRequest) {
      receive({ type: 'edit', ...request });
      const index = messages.findIndex(({ id }) => id === request.messageId);
      const files = messages[index]!.parts.filter(({ type }) => type !== 'text');
      const edited: ChatMessage = { ...messages[index]!, parts: [{ type: 'text', text: request.text }, ...files] };
      startTurn([...messages.slice(0, index), edited]);
    },
    respondToToolApproval(decision: ToolApprovalDecision) {
      receive({ type: 'approval', ...decision });
      const { toolCallId, approvalId: id, approved, reason } = decision;
      changeTool(toolCallId, { state: 'input', approval: { id, state: approved ? 'approved' : 'denied', reason } });
      resume();
    },
  };

  function respond(answer: InputAnswer): void {
    receive({ type: 'answer', ...answer });
    const { requestId, values } = answer;
    changeParts(
      (part) => part.type === 'input-request' && part.requestId === requestId && { ...part, state: 'answered', values },
    );
    resume();
  }

  const script: Script = {
    commands,
    write: (text) =>
      changeReply((parts) => {
        const last = parts.at(-1);
        return last?.type === 'text'
          ? parts.with(-1, { ...last, text: last.text + text })
          : [...parts, { type: 'text', text }];
      }, 'streaming'),
    add: (part) => changeReply((parts) => [...parts, part], 'streaming'),
    requestApproval(toolName, input) {
      const toolCallId = nextId('call');
      const approval = { id: nextId('approval'), state: 'pending' } as const;
      const tool: ToolPart = { type: 'tool', toolCallId, toolName, input, state: 'approval', approval };
      changeReply((parts) => [...parts, tool], 'ready');
      return toolCallId;
    },
    settleTool(toolCallId, result) {
      changeTool(toolCallId, { ...result, state: 'error' in result ? 'error' : 'output' });
      owner.changed();
    },
    ask(prompt, fields) {
      const requestId = nextId('question');
      const question: ChatPart = { type: 'input-request', requestId, revision: 0, prompt, fields, state: 'pending' };
      changeReply((parts) => [...parts, question], 'ready');
      return requestId;
    },
    finish: () => end('complete'),
    fail: (failure = DISCONNECTED) => end('error', failure),
  };

  // The test wrote every part itself, so its reasoning needs no clearance.
  const projection = { classifyReasoning: () => 'summary' as const };
  const read = () =>
    withCapabilities(
      {
        identity,
        messages: project(messages, { running: isBusy(status) }, projection),
        controller: { ...controller, status, error },
        attachments: { send },
        inputRequests: { respond },
      },
      { availability: options.availability },
    );
  return owner.createStore(read, script);
}
