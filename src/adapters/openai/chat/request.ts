import type { FilePart } from '../../../../runtime/model/parts.js';
import type { LocalRunContext } from '../../local/types.js';
import { base64In } from '../../shared/attachments.js';
import { argumentsTextOf, resultTextOf, stepsOf, type Step } from '../steps.js';

/** Mistral refuses a user's message straight after a tool's. */
const AFTER_TOOLS = { role: 'assistant', content: '(The reply ended here.)' };

const decode = (base64: string) =>
  new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));

/** A `file` part is for documents such as PDF, and many servers have none at all. Every server takes text. */
function contentOf({ url, mediaType, name }: FilePart): object {
  const bytes = url && mediaType.startsWith('text/') ? base64In(url) : undefined;
  if (bytes !== undefined)
    return { type: 'text', text: `<file name=${JSON.stringify(name ?? '')}>\n${decode(bytes)}\n</file>` };
  return mediaType.startsWith('image/')
    ? { type: 'image_url', image_url: { url } }
    : { type: 'file', file: { filename: name, file_data: url } };
}

function messagesOf({ role, text, files, calls, record }: Step, next?: Step): object[] {
  if (files.length) return [{ role, content: [...files.map(contentOf), ...(text ? [{ type: 'text', text }] : [])] }];
  if (!calls.length) return text.trim() ? [{ role, content: text }] : [];
  const toolCalls = calls.map((call) => ({
    ...record?.callFields?.[call.toolCallId],
    id: call.toolCallId,
    type: 'function',
    function: { name: call.toolName, arguments: argumentsTextOf(call) },
  }));
  return [
    { ...record?.fields, role, content: text || null, tool_calls: toolCalls },
    ...calls.map((call) => ({ role: 'tool', tool_call_id: call.toolCallId, content: resultTextOf(call) })),
    ...(next && next.role !== 'assistant' ? [AFTER_TOOLS] : []),
  ];
}

export function chatRequest({ messages, tools }: LocalRunContext, system = '') {
  const steps = stepsOf([{ id: 'system', actor: 'system', parts: [{ type: 'text', text: system }] }, ...messages]);
  return {
    messages: steps.flatMap((step, index) => messagesOf(step, steps[index + 1])),
    tools: tools.map((definition) => ({ type: 'function', function: definition })),
  };
}
