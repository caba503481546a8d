import type { ChatFailure } from '../../../runtime/model/commands.js';
import type { TokenUsage } from '../../../runtime/model/message.js';
import type { EventOf, LoggedEvent, ToolResult } from './events.js';

/** One event that is shown as a message, with the later events that are about it. */
export interface ManagedAgentRecord {
  readonly event: LoggedEvent;
  /** The text is a preview, which the log does not hold. It is `ended` once no more deltas apply. */
  readonly preview?: 'open' | 'ended';
  readonly confirmation?: EventOf<'user.tool_confirmation'>;
  readonly result?: ToolResult;
  /** An idle event has listed this call as waiting for the client. */
  readonly awaited?: boolean;
  /** How the turn ended, unless it was with a whole reply. */
  readonly outcome?: 'stopped' | 'error' | 'filtered' | 'empty';
  readonly failure?: ChatFailure;
  /** The tokens of the model request that ended with this event. */
  readonly usage?: TokenUsage;
  /** The events after this one that have no view of their own. */
  readonly unknownEvents?: readonly LoggedEvent[];
}

export function callIdOf(result: ToolResult): string {
  if (result.type === 'agent.mcp_tool_result') return result.mcp_tool_use_id;
  return result.type === 'user.custom_tool_result' ? result.custom_tool_use_id : result.tool_use_id;
}

export function activityLabel(event: LoggedEvent): string | undefined {
  switch (event.type) {
    case 'agent.thinking':
      return 'Thinking';
    case 'agent.thread_context_compacted':
      return 'Summarized the earlier conversation';
    case 'session.thread_created':
      return `Started ${event.agent_name}`;
    case 'workflow_run.created':
      return `Started ${event.name}`;
    case 'session.error':
      return event.error.retry_status.type === 'retrying' ? `Retrying: ${event.error.message}` : undefined;
    default:
      return undefined;
  }
}
