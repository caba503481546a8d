import type { AppBridge, McpUiToolResultNotification } from '@modelcontextprotocol/ext-apps/app-bridge';
import { hasResult } from '../../runtime/adapter/tools.js';
import { deepEqual, isRecord } from '../../runtime/equal.js';
import { copyAsJson, parseJson } from '../../runtime/json.js';
import type { ToolPart } from '../../runtime/model/parts.js';

type ToolResult = McpUiToolResultNotification['params'];

/** A backend may pass on MCP's result whole, as JSON text, or only its content. */
function resultOf({ state, error, output }: ToolPart): ToolResult {
  if (state === 'error') return { isError: true, content: [{ type: 'text', text: error ?? '' }] };
  const value = typeof output === 'string' ? parseJson(output) : output;
  if (isRecord(value) && Array.isArray(value.content)) return value as ToolResult;
  const text = typeof output === 'string' ? output : (JSON.stringify(output) ?? '');
  return { content: [{ type: 'text', text }], structuredContent: isRecord(value) ? value : undefined };
}

/** Tells an app of its call: the input as it arrives, the whole input once, and then how the call ended. */
export class CallReporter {
  private hasInput = false;
  /** What the app was last told of how the call ended. */
  private ending?: 'cancelled' | Pick<ToolPart, 'state' | 'output' | 'error'>;

  /** An app that `reachesNetwork` could pass the input on, and so gets none while the call may yet need an approval. */
  constructor(
    private readonly bridge: AppBridge,
    private readonly reachesNetwork: boolean,
  ) {}

  report(call: ToolPart, isRunning: boolean): void {
    const { bridge } = this;
    const isCleared = !this.reachesNetwork || hasResult(call) || !!call.approval;
    if (isCleared && !this.hasInput && call.state !== 'cancelled') {
      // A framework's proxy cannot be posted to a frame.
      const input = { arguments: isRecord(call.input) ? copyAsJson(call.input) : {} };
      this.hasInput = call.state !== 'input-streaming';
      void (this.hasInput ? bridge.sendToolInput(input) : bridge.sendToolInputPartial(input));
    }
    if (hasResult(call)) {
      const result = { state: call.state, output: call.output, error: call.error };
      if (!deepEqual(this.ending, result)) void bridge.sendToolResult(copyAsJson(resultOf(call)));
      this.ending = result;
    } else if (!this.ending && (call.state === 'cancelled' || (call.state === 'input' && !isRunning))) {
      // A call whose run has ended without its result may still get one, from the page or after a reconnect.
      this.ending = 'cancelled';
      void bridge.sendToolCancelled({});
    }
  }
}
