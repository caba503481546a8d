import type { AppBridge, McpUiToolResultNotification } from '@modelcontextprotocol/ext-apps/app-bridge';
import { hasResult } from '../../runtime/adapter/tools.js';
import { isRecord } from '../../runtime/equal.js';
import type { ToolPart } from '../../runtime/model/parts.js';

type ToolResult = McpUiToolResultNotification['params'];

/** A backend may pass on MCP's result whole, as JSON text, or only its content. */
function resultOf({ state, error, output }: ToolPart): ToolResult {
  if (state === 'error') return { isError: true, content: [{ type: 'text', text: error ?? '' }] };
  const value = typeof output === 'string' ? parse(output) : output;
  if (isRecord(value) && Array.isArray(value.content)) return value as ToolResult;
  const text = typeof output === 'string' ? output : (JSON.stringify(output) ?? '');
  return { content: [{ type: 'text', text }], structuredContent: isRecord(value) ? value : undefined };
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A framework's proxy cannot be posted to a frame. */
const plain = <Value>(value: Value) => JSON.parse(JSON.stringify(value)) as Value;

/** Tells an app of its call: the input as it arrives, the whole input once, and then one result or cancellation. */
export class CallReporter {
  private sent?: 'input' | 'end';

  /** An app that `reachesNetwork` could pass the input on, and so gets none while the call may yet need an approval. */
  constructor(
    private readonly bridge: AppBridge,
    private readonly reachesNetwork: boolean,
  ) {}

  report(call: ToolPart): void {
    const { bridge } = this;
    if (this.sent === 'end') return;
    // `input` is the state of a call whose run has ended with no result.
    if (call.state === 'cancelled' || (call.state === 'input' && this.sent)) {
      this.sent = 'end';
      return void bridge.sendToolCancelled({});
    }
    if (this.reachesNetwork && !hasResult(call) && !call.approval) return;
    const input = { arguments: isRecord(call.input) ? plain(call.input) : {} };
    if (call.state === 'input-streaming') return void bridge.sendToolInputPartial(input);
    if (!this.sent) void bridge.sendToolInput(input);
    this.sent = hasResult(call) ? 'end' : 'input';
    if (hasResult(call)) void bridge.sendToolResult(plain(resultOf(call)));
  }
}
