import { DISCONNECTED } from '../../runtime/adapter/failure.js';
import type { OwnedRuntime } from '../../runtime/adapter/owned-runtime.js';
import type { ConversationMembers } from '../../runtime/conversation/conversation.js';
import type { PageDriver, PageHost, Run } from '../../runtime/conversation/driver.js';
import { createPageConversation, type PageMembers } from '../../runtime/conversation/page/keeper.js';
import type { SavedThread } from '../../runtime/conversation/saved.js';
import { refuse } from '../../runtime/error.js';
import type { ChatAvailability } from '../../runtime/model/capabilities.js';
import type { ChatFailure } from '../../runtime/model/commands.js';
import type { ChatMessage } from '../../runtime/model/message.js';
import type { ChatPart, InputField, ToolPart } from '../../runtime/model/parts.js';
import { createMessageList } from '../adapters/local/message-list.js';
import { recordCommands, type ScriptedCommand } from './scripted-commands.js';

export interface ScriptedStoreOptions {
  readonly threadId?: string;
  readonly revision?: number;
  readonly messages?: readonly ChatMessage[];
  /** What `save` returned. It wins over `messages`. */
  readonly saved?: SavedThread<ChatMessage> | null;
  readonly availability?: ChatAvailability;
  /** Runs before the store acts on a command. Throw to reject the command. */
  readonly onCommand?: (command: ScriptedCommand) => void;
}

/** The assistant's side of the conversation. Each call publishes at once. */
export interface Script {
  /** Streams text into the reply, and starts a reply if there is none. */
  readonly write: (text: string) => void;
  readonly add: (part: ChatPart) => void;
  /** Pauses the run on a call that needs approval, and returns the call's ID. */
  readonly requestApproval: (toolName: string, input?: unknown) => string;
  readonly settleTool: (toolCallId: string, result: { readonly output: unknown } | { readonly error: string }) => void;
  /** Pauses the run on a question, and returns the request's ID. */
  readonly ask: (prompt: string, fields?: readonly InputField[]) => string;
  /** Ends the run. `length` and `filtered` say that the model's limit or the provider's filter ended it. */
  readonly finish: (ending?: 'length' | 'filtered') => void;
  /** Ends the run with an error. The default is a lost connection. */
  readonly fail: (failure?: ChatFailure) => void;
}

export type ScriptedStore = OwnedRuntime &
  Script &
  PageMembers<ChatMessage, object> &
  Pick<ConversationMembers<never>, 'append' | 'setTyping'> & { readonly commands: readonly ScriptedCommand[] };

const ALL_REASONING = { classifyReasoning: () => 'summary' as const };

function createScriptedDriver(
  host: PageHost<ChatMessage, ScriptedStoreOptions, object>,
): PageDriver<ChatMessage, object, Script> {
  const given = host.restored?.messages ?? host.options().messages ?? [];
  let ids = 0;
  function nextId(kind: string): string {
    const id = `${kind}-${++ids}`;
    return JSON.stringify(host.options().saved ?? given).includes(`"${id}"`) ? nextId(kind) : id;
  }
  const list = createMessageList(given, () => nextId('message'));
  let run: Run | undefined;
  /** The ID of the reply that has ended for good, and is never added to. */
  let finishedId: string | undefined;

  /** The run under way. The test may also begin one by writing, which goes on with a reply that has not ended for good. */
  function currentRun(): Run {
    if (run && !run.signal.aborted) return run;
    const last = list.messages().at(-1);
    const hasEnded = !!last?.status || !!host.facts().get(last?.id ?? '')?.outside || last?.id === finishedId;
    const continuesReply = last?.actor === 'assistant' && (last.status === 'streaming' || !hasEnded);
    list.continueWith(continuesReply ? last : undefined, 0);
    return (run = host.beginRun({ continuesReply }));
  }

  function add(value: string | ChatPart): void {
    const current = currentRun();
    list.add(value);
    current.accept();
    host.changed();
  }

  function pauseOn(request: ChatPart): void {
    add(request);
    run!.end();
  }

  function end(outcome: Parameters<Run['end']>[0]): void {
    const last = list.messages().at(-1);
    if (last?.status === 'streaming') list.storage.write(list.messages().with(-1, { ...last, status: undefined }));
    if (outcome?.error || (last?.actor === 'assistant' && last.id !== finishedId)) currentRun();
    finishedId = list.messages().at(-1)?.id;
    run?.end(outcome);
  }

  const script: Script = {
    write: add,
    add,
    requestApproval(toolName, input) {
      const toolCallId = nextId('call');
      pauseOn({
        type: 'tool',
        toolCallId,
        toolName,
        input,
        state: 'approval',
        approval: { id: nextId('approval'), state: 'pending' },
      });
      return toolCallId;
    },
    settleTool(toolCallId, result) {
      const isCall = (part: ChatPart): part is ToolPart => part.type === 'tool' && part.toolCallId === toolCallId;
      const index = list.messages().findLastIndex(({ parts }) => parts.some(isCall));
      const message = list.messages()[index] ?? refuse('invalid', `There is no tool call ${toolCallId}.`);
      const state = 'error' in result ? 'error' : 'output';
      const parts = message.parts.map((part) => (isCall(part) ? ({ ...part, ...result, state } as const) : part));
      list.storage.write(list.messages().with(index, { ...message, parts }));
      host.changed();
    },
    ask(prompt, fields) {
      const requestId = nextId('question');
      pauseOn({ type: 'input-request', requestId, revision: 0, prompt, fields, state: 'pending' });
      return requestId;
    },
    finish: (ending) => end({ ending }),
    fail: (failure = DISCONNECTED) => end({ error: failure }),
  };

  return {
    ...list.storage,
    projection: { draft: (message) => message },
    // The test wrote every part itself, so its reasoning needs no clearance.
    projectionOptions: () => ALL_REASONING,
    extras: script,
    toNative: ({ id, actor, parts }, edited) => ({
      ...edited,
      id: edited || actor !== 'user' ? id : nextId('message'),
      actor,
      parts: [...parts.filter(({ type }) => type === 'text'), ...parts.filter(({ type }) => type !== 'text')],
    }),
    start(turn, next) {
      list.startTurn(turn);
      (run = next).accept();
    },
    resume(responses, next) {
      list.resume(responses);
      finishedId = undefined;
      (run = next).accept();
    },
    stop: () => void (finishedId = list.messages().at(-1)?.id),
  };
}

/** A store with the real guards and engine, and no backend, timers or randomness: the test plays the assistant. */
export function createScriptedStore(options: ScriptedStoreOptions = {}): ScriptedStore {
  const commands: ScriptedCommand[] = [];
  const receive = (command: ScriptedCommand) => {
    commands.push(command);
    options.onCommand?.(command);
  };
  const conversation = createPageConversation(
    { threadId: options.saved?.threadId ?? 'scripted', inlineFiles: true, ...options },
    createScriptedDriver,
  );
  return Object.freeze({ ...conversation.createRuntime((input) => recordCommands(input, receive)), commands });
}
