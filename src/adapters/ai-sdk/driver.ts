// Drives any of the SDK's chats through its public commands: Ghost's own, the application's, or a hook's result.

import { isBusy } from '../../../runtime/adapter/capabilities.js';
import type {
  NewMessage,
  PageDriver,
  PageHost,
  ReaderResponse,
  Run,
  Turn,
} from '../../../runtime/conversation/driver.js';
import { findTool } from '../../../runtime/conversation/tools.js';
import { settledError } from '../../../runtime/error.js';
import { mentionsOf } from '../../../runtime/mentions.js';
import type { CapabilityName } from '../../../runtime/model/capabilities.js';
import { metadataField } from '../shared/mentions.js';
import { canWrite, unref, type Messages } from './binding.js';
import { callsOf, draftTool, isTextPart } from './draft.js';
import {
  awaitsOutput,
  endOfStepWith,
  isCallOf,
  upToCall,
  withCallsClosed,
  withResponses,
  withToolResult,
  withUnansweredClosed,
} from './history.js';
import { createMessageView, type ViewSource } from './message-view.js';
import { definition } from './projection.js';
import { createQuestionMapper } from './questions.js';
import { createRuns, type RunsSource } from './runs.js';
import type { AiSdkMessage, AiSdkOptions, AiSdkToolPart } from './types.js';

export interface ChatSource extends ViewSource, Pick<RunsSource, 'wire'> {
  /** Whether the page may be running the tools that the server leaves to it. The default is that it may. */
  readonly runsTools?: () => boolean;
  /** Replaces the chat's own `resumeStream`. */
  readonly rejoin?: (signal: AbortSignal) => Promise<boolean>;
  /** What a request that no reader asked for waits for. */
  readonly whenShown?: () => Promise<void>;
}

function toNative({ id, actor, parts }: NewMessage, edited?: AiSdkMessage): AiSdkMessage {
  return {
    id,
    role: actor,
    parts: parts.map((part) =>
      part.type === 'text'
        ? { type: 'text', text: part.text }
        : { type: 'file', url: part.url, mediaType: part.mediaType, filename: part.name },
    ),
    ...metadataField(edited?.metadata, mentionsOf({ parts })),
  };
}

/** The form in which an application's wrapper of `sendMessage` expects a message. The chat gives a new one its ID. */
function argumentOf({ parts, metadata }: AiSdkMessage, messageId: string | undefined) {
  const text = parts.find(isTextPart)?.text;
  const files = parts.filter(({ type }) => type === 'file');
  return {
    ...(text && { text }),
    files,
    ...(messageId ? { messageId, metadata } : metadata !== undefined && { metadata }),
  };
}

export function createChatDriver<State extends object>(
  host: PageHost<AiSdkMessage, AiSdkOptions, State>,
  source: ChatSource,
) {
  const { binding, wire } = source;
  const view = createMessageView(source);
  const questionMapper = createQuestionMapper();
  let rendering = false;

  const write = (messages: Messages) => (rendering ? view.writeSoon(messages) : view.change(() => messages));
  const isQuestion = (call: AiSdkToolPart, reply: AiSdkMessage) =>
    !!questionMapper(host.options())?.(draftTool(call), reply);
  /** Whether a call waits for the application's `addToolOutput`. The engine runs those of the `tools` option. */
  const lacksOutput = (reply: AiSdkMessage | undefined) =>
    callsOf(reply).some(
      (call) =>
        awaitsOutput(call) && !isQuestion(call, reply!) && !findTool(host.options().tools, draftTool(call).toolName),
    );

  const runs = createRuns(host, {
    binding,
    view,
    wire,
    write,
    isToolRunning: (reply) => (source.runsTools?.() ?? true) && lacksOutput(reply),
  });

  /** Ghost's own transport reads `body` itself. The application's chat gets it with the command. */
  function launch(run: Run, messages: Messages, dispatch: (request?: { body?: object }) => unknown): void {
    const prepare = !wire && host.hasBody() ? async () => ({ body: await run.body() }) : undefined;
    runs.launch(run, messages, dispatch, prepare);
  }

  function sendMessage(message: object | undefined, request: object | undefined): unknown {
    return request
      ? binding().sendMessage(message as never, request as never)
      : binding().sendMessage(message as never);
  }

  /** Runs the thread as it is, which continues its last message if that is a reply. */
  function continueWith(messages: Messages, run: Run): void {
    launch(run, messages, (request) => {
      view.write(messages);
      return sendMessage(undefined, request);
    });
  }

  function regenerate(history: Messages, messageId: string | undefined, run: Run): void {
    // The SDK cuts the thread at the message that it is given, and tells the server that message's ID.
    const replaced = view.messages().slice(history.length);
    const target = replaced.find((message) => message?.id === messageId) ?? replaced[0];
    const given = target?.role === 'assistant' ? [...history, target] : history;
    launch(run, history, (request) => {
      view.write(given);
      return binding().regenerate!({ ...request, ...(messageId && { messageId: given.at(-1)!.id }) } as never);
    });
  }

  function start({ trigger, after, prompt, messageId, responses }: Turn<AiSdkMessage>, run: Run): void {
    const answered = after.map((message) => withResponses(message, responses));
    const history = withCallsClosed(answered, host.missingResult);
    if (!prompt) {
      const keepsSteps = history.at(-1)?.role === 'assistant' && !host.facts().get(history.at(-1)!.id)?.outside;
      return keepsSteps ? continueWith(history, run) : regenerate(history, messageId, run);
    }
    const editedId = trigger === 'edit' ? prompt.id : undefined;
    launch(run, [...history, prompt], (request) => {
      view.write(editedId ? [...history, prompt] : history);
      return sendMessage(argumentOf(prompt, editedId), request);
    });
  }

  function resume(responses: readonly ReaderResponse[], run: Run): void {
    // A hook's result may trail the chat, so the requests are checked once more, in the messages that will be sent.
    view.change((messages) => {
      const reply = messages.at(-1);
      const isAsked = (response: ReaderResponse) =>
        response.messageId === reply?.id && callsOf(reply).some((call) => isCallOf(response, call));
      if (!reply || !responses.every(isAsked)) throw settledError();
      return messages.with(-1, withUnansweredClosed(withResponses(reply, responses), host.missingResult));
    });
    continueWith(view.messages(), run);
  }

  /** How many of a reply's parts come from before the reader's last response, and so from an earlier run. */
  function answeredParts(reply: AiSdkMessage | undefined): number {
    const isAnswered = (call: AiSdkToolPart) =>
      call.approval
        ? call.state !== 'approval-requested' && !call.approval.isAutomatic
        : call.state === 'output-available' && isQuestion(call, reply!);
    return callsOf(reply).length && endOfStepWith(reply!, isAnswered);
  }

  async function resumeStream(signal: AbortSignal): Promise<boolean> {
    await source.whenShown?.();
    // The SDK empties a reply for its replay, which would lose what earlier runs wrote.
    if (signal.aborted || runs.current() || answeredParts(view.messages().at(-1))) return false;
    return runs.resume(signal);
  }

  function lacks(): CapabilityName[] {
    const { stop, regenerate } = binding();
    const writable = canWrite(binding());
    const has: Partial<Record<CapabilityName, unknown>> = {
      stop,
      retry: regenerate,
      versions: writable,
      toolApproval: writable,
      clarification: writable && (host.options().tools ?? questionMapper(host.options())),
    };
    return (Object.keys(has) as CapabilityName[]).filter((name) => !has[name]);
  }

  const driver: PageDriver<AiSdkMessage, State> = {
    projection: definition,
    projectionOptions: () => ({ ...host.options(), mapInputRequest: questionMapper(host.options()) }),
    outlivesRuntime: !wire,
    open: runs.observe,
    read: view.read,
    write,
    toNative,
    start,
    resume,
    upToCall,
    withToolResult,
    lacks,
    stop: () => runs.stop(() => binding().stop?.()),
    ownsQuestion: ({ requestId }) =>
      !!view.messages().findLast((message) => callsOf(message).some((call) => call.toolCallId === requestId)),
    takesResponses() {
      const reply = view.messages().at(-1);
      return !lacksOutput(reply) || !!host.facts().get(reply!.id)?.ending;
    },
    get rejoin() {
      if (!host.options().resumable) return undefined;
      return source.rejoin ?? (binding().resumeStream && resumeStream);
    },
  };

  return {
    driver,
    runs,
    view,
    continueWith,
    answeredParts,
    /** For a chat that reports its changes. The end of a run waits until the SDK has left its own callback. */
    onChange(): void {
      const status = unref(binding().status);
      const mayEndRun = status === 'error' || (!isBusy(status) && runs.current());
      if (mayEndRun) queueMicrotask(runs.observe);
      else runs.observe();
    },
    /** For a host that renders by itself. */
    onRender(): void {
      rendering = true;
      try {
        runs.observe();
      } finally {
        rendering = false;
      }
    },
  };
}
