// The server keeps browser tools' results by call ID alone. It gives a call that repeats an ID the earlier result, and
// goes on without asking the page. So such a call gets an ID of its own, and the run ends before the model can answer
// that result. The engine then runs the tool, and starts the next run with both calls in its history.

import type { UIMessage } from '@tanstack/ai-client';
import type { WireEvent } from '../shared/ag-ui-wire/events.js';

interface RunContext {
  /** The history that the run was sent. */
  readonly messages: readonly UIMessage[];
  readonly browserTools: readonly string[];
  /** Ends the request, and gives the event that ends the run. */
  readonly cutShort: () => WireEvent;
}

/** The events that come only after a step's results. */
const AFTER_RESULTS = /^(TEXT_MESSAGE_|REASONING_|TOOL_CALL_START|MESSAGES_SNAPSHOT|RUN_)/;

function callIdsIn(messages: readonly UIMessage[]): string[] {
  return messages
    .flatMap((message) => message?.parts ?? [])
    .flatMap((part) => (part?.type === 'tool-call' ? part.id : []));
}

export async function* withRepeatedCallsRenamed(
  events: AsyncIterable<WireEvent>,
  run: RunContext,
): AsyncIterable<WireEvent> {
  const taken = new Set(callIdsIn(run.messages));
  const renamed = new Map<string, string>();
  let hasStaleResult = false;

  /** Providers take only letters, digits, `_` and `-` in an ID. */
  function rename(id: string): void {
    let count = 2;
    while (taken.has(`${id}_${count}`)) count++;
    renamed.set(id, `${id}_${count}`);
  }

  for await (const event of events) {
    const { type, toolCallId: id = '', toolCallName = '', subagentRunId } = event;
    if (subagentRunId) {
      yield event;
      continue;
    }
    if (hasStaleResult && AFTER_RESULTS.test(type)) {
      yield run.cutShort();
      return;
    }
    if (type === 'TOOL_CALL_START' && taken.has(id) && run.browserTools.includes(toolCallName)) rename(id);
    if (type === 'TOOL_CALL_RESULT') taken.add(id);
    if (!renamed.has(id)) yield event;
    else if (type === 'TOOL_CALL_RESULT') hasStaleResult = true;
    else yield { ...event, toolCallId: renamed.get(id) };
  }
}
