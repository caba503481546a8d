import { shareList } from '../../../runtime/adapter/share.js';
import { isRecord } from '../../../runtime/equal.js';
import type { InputField, InputRequestPart, InputValues, ToolPart } from '../../../runtime/model/parts.js';
import type { AiSdkOptions } from './types.js';

/** Reads a call of one of the `questionTools` as a question. */
function questionOf({ toolCallId, toolName, state, input, output }: ToolPart): InputRequestPart | undefined {
  if (state === 'input-streaming' || state === 'approval') return undefined;
  const { prompt, question, fields } = isRecord(input) ? input : {};
  const text = prompt ?? question;
  const open = state === 'input' || state === 'running';
  return {
    type: 'input-request',
    requestId: toolCallId,
    revision: 0,
    prompt: typeof text === 'string' ? text : toolName,
    fields: Array.isArray(fields) ? (fields as InputField[]) : undefined,
    state: open ? 'pending' : state === 'output' ? 'answered' : 'cancelled',
    values: isRecord(output) ? (output as InputValues) : undefined,
  };
}

/** Keeps one function for as long as the options mean the same, because a new one projects every message again. */
export function createQuestionMapper() {
  let tools: readonly string[] | undefined;
  let own: AiSdkOptions['mapInputRequest'];
  let mapper: AiSdkOptions['mapInputRequest'];
  return ({ questionTools, mapInputRequest }: AiSdkOptions) => {
    if (!questionTools) return mapInputRequest;
    if (shareList(tools, questionTools) !== tools || own !== mapInputRequest) {
      tools = questionTools;
      own = mapInputRequest;
      mapper = (part, message) =>
        mapInputRequest?.(part, message) ??
        (part.type === 'tool' && questionTools.includes(part.toolName) ? questionOf(part) : undefined);
    }
    return mapper;
  };
}
