// The content blocks of tools that a provider runs itself, and of OpenAI's reasoning summaries.

import type { PartDraft } from '../../../runtime/adapter/draft.js';
import { messageOf } from '../../../runtime/adapter/failure.js';
import { isRecord } from '../../../runtime/equal.js';
import { asRecords, parseArguments } from '../shared/loose-values.js';
import { finishedCall, generatedImage, startedCall, type Item } from '../shared/openai-items.js';
import type { Block } from './blocks.js';

type Reader = (block: Block, position: number) => PartDraft[];

const OPENAI_TOOLS = /^(web_search|file_search|code_interpreter|image_generation|mcp)_call$/;

function callOf(id: unknown, name: unknown, input: unknown): PartDraft[] {
  return [{ type: 'tool', toolCallId: id as string, toolName: name as string, state: 'input', input }];
}

function resultOf(id: unknown, failed: unknown, output: unknown): PartDraft[] {
  const result = { type: 'tool-result', toolCallId: id as string } as const;
  return [failed ? { ...result, state: 'error', error: messageOf(output) } : { ...result, state: 'output', output }];
}

/** A streamed call has its arguments as text, beside an empty `input`. */
const anthropicCall: Reader = ({ id, name, input, partial_json: json }) =>
  callOf(id, name, json ? parseArguments(json) : input);

const anthropicResult: Reader = ({ type, tool_use_id: id, content, is_error: isError }) => {
  const errorCode = isRecord(content) && content.error_code;
  if (errorCode || type !== 'web_search_tool_result') return resultOf(id, errorCode || isError, errorCode || content);
  const pages = asRecords(content).map(({ url, title }) => ({ url: url as string, title: title as string }));
  return [...resultOf(id, false, pages), ...pages.map((page) => ({ type: 'source' as const, id: page.url, ...page }))];
};

const openAiTool: Reader = (block) => {
  const item = block as Item;
  const isOver = !item.status || ['completed', 'failed', 'incomplete'].includes(item.status) || !!item.result;
  return [(isOver ? finishedCall : startedCall)(item, item.id!), ...generatedImage(item)];
};

const openAiSummary: Reader = ({ summary }) => {
  const text = asRecords(summary)
    .map((piece) => piece.text)
    .join('\n\n');
  return text ? [{ type: 'reasoning', text }] : [];
};

const READERS: Readonly<Record<string, Reader>> = {
  server_tool_call: ({ id, name, args }) => callOf(id, name, args),
  server_tool_call_chunk: ({ id, name, args }) => callOf(id, name, parseArguments(args)),
  server_tool_call_result: ({ toolCallId, status, output }) => resultOf(toolCallId, status === 'error', output),
  server_tool_use: anthropicCall,
  mcp_tool_use: anthropicCall,
  // Gemini's code and its result have no IDs, and follow each other.
  executable_code: ({ executable_code: code }, position) => callOf(`code-${position}`, 'code_execution', { code }),
  code_execution_result: ({ code_execution_result: output, outcome = 1 }, position) =>
    resultOf(`code-${position - 1}`, outcome !== 1 && outcome !== 'OUTCOME_OK', output),
  // These are in the message's `tool_calls`, or show once the call is whole.
  input_json_delta: () => [],
  function_call: () => [],
  custom_tool_call: () => [],
  // A list of tools says nothing to the reader.
  mcp_list_tools: () => [],
};

function readerOf({ type, summary }: Block): Reader | undefined {
  if (typeof type !== 'string') return undefined;
  if (Object.hasOwn(READERS, type)) return READERS[type];
  if (type === 'reasoning' && Array.isArray(summary)) return openAiSummary;
  if (OPENAI_TOOLS.test(type)) return openAiTool;
  return type.endsWith('_tool_result') ? anthropicResult : undefined;
}

export const isProviderBlock = (block: Block): boolean => !!readerOf(block);

/** Gives `undefined` for any other block. */
export function providerParts(block: Block, position: number): PartDraft[] | undefined {
  return readerOf(block)?.(block, position);
}
