import type {
  BetaManagedAgentsEventParams,
  BetaManagedAgentsSessionEvent,
  BetaManagedAgentsStreamSessionEvents,
} from '@anthropic-ai/sdk/resources/beta/sessions/events';

export type LoggedEvent = BetaManagedAgentsSessionEvent;
export type StreamEvent = BetaManagedAgentsStreamSessionEvents;
export type EventOf<Type extends StreamEvent['type']> = Extract<StreamEvent, { type: Type }>;
export type ToolUse = EventOf<'agent.tool_use' | 'agent.mcp_tool_use' | 'agent.custom_tool_use'>;
export type ToolResult = EventOf<
  'agent.tool_result' | 'agent.mcp_tool_result' | 'user.custom_tool_result' | 'user.tool_result'
>;

/** The events that a chat sends. */
export type Command = Extract<
  BetaManagedAgentsEventParams,
  { type: 'user.message' | 'user.interrupt' | 'user.tool_confirmation' | 'user.custom_tool_result' }
>;

/** A session's whole log, read after its stream was opened. */
export interface Replay {
  readonly type: 'replay';
  readonly events: readonly LoggedEvent[];
  /** The log tells neither of these: archiving adds no event, and a subagent can work on after the last idle one. */
  readonly archived: boolean;
  readonly running: boolean;
}

/** All that a chat needs from the service, whether it holds the SDK's client or talks to a relay. */
export interface ManagedAgentSessions {
  /** Resolves with the new session's ID. `fields` are those of the runtime's `body`. */
  readonly create: (signal: AbortSignal, fields?: object) => Promise<string>;
  /** Yields the replay, and then the live tail, which can overlap it. */
  readonly follow: (sessionId: string, signal: AbortSignal) => AsyncGenerator<Replay | StreamEvent>;
  /** Resolves with the event as it was logged. */
  readonly send: (
    sessionId: string,
    command: Command,
    signal: AbortSignal,
    fields?: object,
  ) => Promise<readonly LoggedEvent[]>;
}

/** The service has no questions of its own. Add this to an agent's `tools`, and its calls are shown as questions. */
export const QUESTION_TOOL = {
  type: 'custom' as const,
  name: 'ask_user',
  description: 'Ask the user one question and wait for the answer.',
  input_schema: {
    type: 'object' as const,
    properties: {
      question: { type: 'string' },
      options: { type: 'array', items: { type: 'string' }, description: 'Suggested answers.' },
    },
    required: ['question'],
  },
};

export function isToolUse(event: StreamEvent): event is ToolUse {
  return ['agent.tool_use', 'agent.mcp_tool_use', 'agent.custom_tool_use'].includes(event.type);
}

export function isQuestion(event: StreamEvent): boolean {
  return event.type === 'agent.custom_tool_use' && event.name === QUESTION_TOOL.name;
}
