// Where Python's LangChain and LangGraph differ from the JavaScript ones.

import type { ToolMessage } from '@langchain/core/messages';
import { MISSING_RESULT, missingResultOf } from '../../../runtime/adapter/tools.js';
import { isRecord } from '../../../runtime/equal.js';
import type { Block } from './blocks.js';

const REJECTED = /^User rejected the tool call for `[^`\n]*` with (?:reason: ([^]*)|id )/;
const REASON_LABEL = ' Their reason: ';

/** A content block in JavaScript's spelling. A list may hold bare strings, as Gemini's does after thinking. */
export function inJavaScriptSpelling(block: Block | string): Block {
  if (typeof block === 'string') return { type: 'text', text: block };
  if (block?.type === 'server_tool_result')
    return { ...block, type: 'server_tool_call_result', toolCallId: block.tool_call_id };
  if (!isRecord(block) || !('base64' in block || 'mime_type' in block || 'extras' in block)) return block;
  const filename = block.filename ?? (isRecord(block.extras) ? block.extras.filename : undefined);
  return {
    mimeType: block.mime_type,
    data: block.base64,
    ...(filename !== undefined && { metadata: { filename } }),
    ...block,
  };
}

/** Python reads a file only by these names. JavaScript reads them too, as LangChain's older format. */
export function fileFieldsOf(mediaType: string, filename: string | undefined, isInline: boolean): Block {
  return { source_type: isInline ? 'base64' : 'url', mime_type: mediaType, filename };
}

/** Python's middleware leaves no mark on a denial, and in langchain 1.2 its result is the bare reason. So the reason says what it is. */
export function markedReason(reason: string | undefined): string | undefined {
  return reason && missingResultOf('denied', reason);
}

/** Reads a result that Python's middleware, or `markedReason`, worded as a denial. */
export function denialIn({ status, content }: ToolMessage): { reason?: string } | undefined {
  if (status !== 'error' || typeof content !== 'string') return undefined;
  const rejected = REJECTED.exec(content);
  const words = rejected ? rejected[1] : content;
  if (words?.startsWith(MISSING_RESULT.denied + REASON_LABEL))
    return { reason: words.slice(MISSING_RESULT.denied.length + REASON_LABEL.length) };
  return rejected ? { reason: words } : undefined;
}

/** Once a task has had an answer, its result is `{}` until it has finished, also while it asks again. */
export function hasWritten(result: unknown): boolean {
  return isRecord(result) ? Object.keys(result).length > 0 : !!result;
}
