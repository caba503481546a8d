import { refuseBusy, withCapabilities } from '../../../runtime/adapter/capabilities.js';
import { NO_FACTS, withFacts } from '../../../runtime/adapter/facts.js';
import { DISCONNECTED } from '../../../runtime/adapter/failure.js';
import { createProjector } from '../../../runtime/adapter/projector.js';
import { shareList } from '../../../runtime/adapter/share.js';
import type { ChatController } from '../../../runtime/model/commands.js';
import type { ChatRuntimeInput } from '../../../runtime/model/snapshot.js';
import { converterFor, type AddressedFile } from '../shared/attachments.js';
import { canWrite } from './binding.js';
import { questionOf } from './draft.js';
import { createChatObserver, type ChatObserver } from './observer.js';
import { definition } from './projection.js';
import { createResponses } from './responses.js';
import type { AiSdkAdapterOptions, AiSdkBinding, AiSdkFilePart, AiSdkOptions, SavedAiSdkThread } from './types.js';

/** One chat at one revision: its projection cache, what is known of its runs, and its commands. */
export interface Conversation extends Pick<ChatObserver, 'markStopping' | 'end'> {
  readonly read: (binding: AiSdkBinding, options: AiSdkAdapterOptions) => ChatRuntimeInput;
  readonly save: () => Omit<SavedAiSdkThread, 'threadId'>;
}

interface ConversationOptions extends Partial<Pick<SavedAiSdkThread, 'endings'>> {
  /** For a chat that is known never to change a record in place. */
  readonly copiesMessages?: boolean;
}

/** Keeps one function for as long as the options mean the same, because a new one projects every message again. */
function createQuestionMapper() {
  let tools: readonly string[] | undefined;
  let own: AiSdkOptions['mapInputRequest'];
  let mapper: AiSdkOptions['mapInputRequest'];
  return ({ questionTools, mapInputRequest }: AiSdkOptions) => {
    if (!questionTools) return mapInputRequest;
    if (shareList(tools, questionTools) !== tools || own !== mapInputRequest) {
      tools = questionTools;
      own = mapInputRequest;
      mapper = (part, message) =>
        mapInputRequest?.(part, message) ??
        (part.type === 'tool' && questionTools.includes(part.toolName) ? questionOf(part) : undefined);
    }
    return mapper;
  };
}

export function createConversation({ copiesMessages, endings }: ConversationOptions = {}): Conversation {
  const observer = createChatObserver(endings);
  const { view, until, markStopping, end } = observer;
  const { decide, answer, closeTurn, withoutUnsent } = createResponses(observer);
  const project = createProjector(definition);
  const questionMapper = createQuestionMapper();

  /** The SDK's promises last for the whole run. A command is accepted, and frees its lock, once that run shows. */
  async function startRun(command: (binding: AiSdkBinding) => unknown): Promise<void> {
    // The SDK has no such guard, and a run can begin after the store's: while files are read, or before a hook commits.
    if (view().running) refuseBusy();
    await Promise.race([command(view().binding), until(({ running }) => !!running)]);
  }

  function submit(text: string, files: readonly AiSdkFilePart[], replaced?: object): Promise<void> {
    return startRun((binding) => {
      if (!replaced) closeTurn();
      // Given an array of files, the SDK adds the message before it returns.
      return binding.sendMessage({ ...(text && { text }), files, ...replaced } as never);
    });
  }

  const editAndResubmit: ChatController['editAndResubmit'] = ({ messageId, text }) => {
    const { parts, metadata } = view().messages.findLast((message) => message?.id === messageId)!;
    const files = parts.filter((part): part is AiSdkFilePart => part?.type === 'file');
    return submit(text, files, { messageId, metadata });
  };

  const sendFiles = (text: string, files: readonly AddressedFile[]) =>
    submit(
      text,
      files.map(({ type, url, mediaType, name }) => ({ type, url, mediaType, filename: name })),
    );

  function stop(): unknown {
    markStopping();
    return view().binding.stop!();
  }

  function read(binding: AiSdkBinding, options: AiSdkAdapterOptions): ChatRuntimeInput {
    const { messages, status, failure, running, facts, mutated } = observer.observe(binding);
    const mapInputRequest = questionMapper(options);
    const writable = canWrite(binding);
    const run = { running, facts, mutated: copiesMessages ? undefined : mutated };
    const resume = options.resumable ? binding.resumeStream : undefined;
    const controller: ChatController = {
      status,
      error: failure,
      send: ({ text }) => submit(text, []),
      editAndResubmit,
      stop: binding.stop && stop,
      retry: binding.regenerate && ((request) => startRun((chat) => chat.regenerate!({ ...request } as never))),
      respondToToolApproval: writable ? decide : undefined,
      reconnect: resume && (() => (view().running ? undefined : startRun((chat) => chat.resumeStream!()))),
    };
    return withCapabilities(
      {
        identity: options.identity,
        messages: project(messages, run, { ...options, mapInputRequest }),
        controller,
        attachments: converterFor(options, sendFiles),
        inputRequests: options.inputRequests ?? (mapInputRequest && writable ? { respond: answer } : undefined),
      },
      { retryTarget: 'message', availability: options.availability },
    );
  }

  const save: Conversation['save'] = () => {
    const { messages, running, facts = NO_FACTS, failure } = view();
    const last = messages.at(-1);
    const ended = running && last?.role === 'assistant' ? withFacts(facts, last.id, { status: 'error' }) : facts;
    return {
      // A response that is on its way may have been acted on, so it is not asked for again.
      messages: running ? [...messages] : withoutUnsent(messages),
      endings: [...ended].flatMap(([id, { status }]) => (status ? [[id, status] as const] : [])),
      failure: running ? DISCONNECTED : failure,
    };
  };

  return { read, save, markStopping, end };
}
