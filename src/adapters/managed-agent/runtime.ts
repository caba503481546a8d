import type Anthropic from '@anthropic-ai/sdk';
import type { SessionCreateParams } from '@anthropic-ai/sdk/resources/beta/sessions/sessions';
import type { InputAnswer, ToolApprovalDecision } from '../../../runtime/model/commands.js';
import type { HttpOptions } from '../shared/http.js';
import { answerText } from '../shared/open-requests.js';
import type { RemoteOptions } from '../shared/options.js';
import {
  createRemoteRuntime,
  type RemoteBackend,
  type RemoteRuntime,
  type RemoteThread,
} from '../shared/remote-runtime.js';
import { isQuestion, type Command, type EventOf, type ManagedAgentSessions } from './events.js';
import { definition } from './projection.js';
import type { ManagedAgentRecord } from './records.js';
import { createManagedAgentReducer } from './reducer.js';
import { sessionsOfClient, sessionsOfRelay } from './sessions.js';

export type ManagedAgentRuntimeOptions = RemoteOptions<ManagedAgentRecord> &
  HttpOptions &
  (
    | {
        /** The address of a `createManagedAgentRelay` handler. */
        readonly url: string;
        readonly client?: undefined;
      }
    | {
        /** It holds the key, so use it only where the reader cannot see it. */
        readonly client: Anthropic;
        /** What a new session runs. Needed unless there is a `threadId`. */
        readonly session?: SessionCreateParams;
        readonly url?: undefined;
      }
  );

interface ManagedAgentExtras {
  /** The SDK's client, if the runtime was given one. Behind a relay, only the server has it. */
  readonly client: Anthropic | undefined;
  /** The commands that the runtime uses, with or without a relay. */
  readonly sessions: ManagedAgentSessions;
}

export type ManagedAgentRuntime = RemoteRuntime & ManagedAgentExtras;

type Content = EventOf<'user.message'>['content'];

function createBackend(
  options: ManagedAgentRuntimeOptions,
  thread: RemoteThread<Content>,
): RemoteBackend<ManagedAgentRecord, Content, ManagedAgentExtras> {
  const sessions = options.client
    ? sessionsOfClient(options.client, options.session)
    : sessionsOfRelay(options.url, options);
  const reducer = createManagedAgentReducer();
  const lastPrompt = () => reducer.read().records.findLast(({ event }) => event.type === 'user.message')?.event;

  async function follow(signal: AbortSignal, caughtUp: () => void): Promise<void> {
    for await (const item of sessions.follow(thread.id()!, signal)) {
      if (signal.aborted) return;
      reducer.apply(item);
      caughtUp();
      thread.changed();
    }
  }

  async function post(command: Command, signal = thread.signal): Promise<void> {
    (await sessions.send(thread.id()!, command, signal)).forEach(reducer.apply);
    thread.changed();
  }

  async function send(content: Content, signal: AbortSignal): Promise<void> {
    if (!thread.id()) {
      thread.assignId(await sessions.create(signal));
      await thread.link.connect();
    }
    const before = lastPrompt()?.id;
    await post({ type: 'user.message', content }, signal).catch((error: unknown) => {
      // The answer can be lost although the stream has shown the message.
      if (lastPrompt()?.id === before) throw error;
    });
  }

  function decide({ approvalId: tool_use_id, approved, reason }: ToolApprovalDecision): Promise<void> {
    const verdict = approved ? ({ result: 'allow' } as const) : ({ result: 'deny', deny_message: reason } as const);
    return post({ type: 'user.tool_confirmation', tool_use_id, ...verdict });
  }

  function answer({ requestId, values }: InputAnswer): Promise<void> | undefined {
    if (!reducer.read().records.some(({ event }) => event.id === requestId && isQuestion(event))) return undefined;
    const text = answerText(values);
    return post({ type: 'user.custom_tool_result', custom_tool_use_id: requestId, content: [{ type: 'text', text }] });
  }

  return {
    read: reducer.read,
    expectsMore: () => !reducer.read().closed,
    contentOf: (text) => [{ type: 'text', text }],
    lastContent: () => (lastPrompt() as EventOf<'user.message'> | undefined)?.content,
    // Whether an interrupt came in time shows only in its place in the log, so the answer is not applied.
    stop: async () => void (await sessions.send(thread.id()!, { type: 'user.interrupt' }, thread.signal)),
    extras: { client: options.client, sessions },
    follow,
    send,
    decide,
    answer,
  };
}

/** Connects one Managed Agents session. */
export function createManagedAgentRuntime(options: ManagedAgentRuntimeOptions): ManagedAgentRuntime {
  return createRemoteRuntime(options, definition, (thread: RemoteThread<Content>) => createBackend(options, thread));
}
