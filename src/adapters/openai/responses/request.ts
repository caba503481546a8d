import type { FilePart } from '../../../../runtime/model/parts.js';
import type { LocalRunContext } from '../../local/types.js';
import { isCall, type Item } from '../../shared/openai-items.js';
import { argumentsTextOf, resultTextOf, stepsOf, type Step } from '../steps.js';

function contentOf({ url = '', mediaType, name }: FilePart): object {
  if (mediaType.startsWith('image/')) return { type: 'input_image', image_url: url };
  return { type: 'input_file', ...(url.startsWith('data:') ? { filename: name, file_data: url } : { file_url: url }) };
}

/** A step in plain words, with each of its calls as a function's. */
function plainItemsOf({ role, text, files, calls }: Step): object[] {
  const content = files.length ? [...files.map(contentOf), ...(text ? [{ type: 'input_text', text }] : [])] : text;
  return [
    ...(content.length ? [{ role, content }] : []),
    ...calls.flatMap((call) => [
      {
        type: 'function_call',
        call_id: call.toolCallId,
        name: call.toolName.replace(/[^\w-]/g, '_'),
        arguments: argumentsTextOf(call),
      },
      { type: 'function_call_output', call_id: call.toolCallId, output: resultTextOf(call) },
    ]),
  ];
}

const itemsIn = (step: Step) => (step.record?.items ?? []) as readonly Item[];

/**
 * A step as the server wrote it, followed by the responses that it asked for. `runnable` holds the approval requests that are
 * approved now, or whose call the server has recorded. Sending an approval of any other would run its tool a second time.
 */
function recordedItemsOf(step: Step, runnable: ReadonlySet<unknown>): object[] | undefined {
  const items = itemsIn(step);
  const responses: object[] = [];
  const hasOutput = (item: Item) => items.some((other) => other !== item && other.call_id === item.call_id);
  for (const item of items) {
    const call = step.calls.find(({ toolCallId }) => toolCallId === (item.call_id ?? item.id));
    if (item.type === 'mcp_approval_request') {
      const approve = runnable.has(item.id);
      if (!call || (!approve && call.approval?.state === 'approved')) return undefined;
      const reason = approve ? undefined : resultTextOf(call);
      responses.push({ type: 'mcp_approval_response', approval_request_id: item.id, approve, reason });
    } else if (item.type === 'function_call' && !hasOutput(item)) {
      if (!call) return undefined;
      responses.push({ type: 'function_call_output', call_id: item.call_id, output: resultTextOf(call) });
    } else if (isCall(item) && item.call_id && !hasOutput(item)) {
      // Ghost cannot give this kind of call the output that the API would demand.
      return undefined;
    }
  }
  return items.length ? [...items, ...responses] : undefined;
}

/** The whole thread is sent each time, so that versions work and no response has to be stored on the server. */
export function responsesRequest({ messages, tools, decisions }: LocalRunContext, system?: string) {
  const steps = stepsOf(messages);
  const runnable = new Set([
    ...decisions.filter(({ approved }) => approved).map(({ approvalId }) => approvalId),
    ...steps.flatMap(itemsIn).flatMap((item) => (item.type === 'mcp_call' && item.approval_request_id) || []),
  ]);
  return {
    ...(system && { instructions: system }),
    input: steps.flatMap((step) => recordedItemsOf(step, runnable) ?? plainItemsOf(step)),
    tools: tools.map((definition) => ({ type: 'function', ...definition, strict: false })),
  };
}
