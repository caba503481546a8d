import type { ToolPart } from '../../../runtime/model/parts.js';
import type { Block } from '../message-parts/blocks.js';
import { hasNestedRequest, waitsForReader } from '../subagent/open-requests.js';
import { reportsFailure } from '../tool/outcome.js';
import { REMARK_LENGTH } from './joined.js';

/** Only plain successes fold: whatever runs, failed or was asked about stays in sight. */
function isPlainSuccess(call: ToolPart): boolean {
  const { state, approval } = call;
  const wasAsked = !!approval && !(approval.automatic && approval.state === 'approved');
  return state === 'output' && !wasAsked && !hasNestedRequest(call) && !reportsFailure(call);
}

export function isCall(block: Block): boolean {
  return 'part' in block && block.part.type === 'tool';
}

export function isWaiting(block: Block): boolean {
  if (block.kind === 'requests') return waitsForReader(block.call.part);
  return 'part' in block && waitsForReader(block.part);
}

/** Whether a block says something to the reader. White space between calls does not. */
export function isSpeech(block: Block): boolean {
  if (block.kind === 'custom') return block.part.type === 'text' && /\S/.test(block.part.text);
  return block.kind === 'text' && !block.isBlank;
}

/** Whether a block may be folded away, unless it is the run's answer. The page's own view of a call never is. */
export function canFold(block: Block): boolean {
  if (block.kind === 'text') return block.length <= REMARK_LENGTH && !block.citations.length;
  if (!('part' in block)) return false;
  const { part } = block;
  switch (part.type) {
    case 'tool':
      return block.kind === 'part' && isPlainSuccess(part);
    case 'text':
      return part.text.length <= REMARK_LENGTH;
    case 'activity':
      return part.state === 'complete' && !part.steps?.some(({ state }) => state === 'error');
    default:
      return part.type === 'reasoning';
  }
}
