import type { ToolPart } from '../../../../runtime/model/parts.js';
import { parseArguments } from '../../shared/loose-values.js';
import type { CallDelta } from './types.js';

interface StreamedCall {
  readonly toolCallId: string;
  readonly givenId?: string | null;
  readonly index?: number;
  name: string;
  text: string;
  fields?: object;
}

function isWhole(text: string): boolean {
  return !!text && typeof parseArguments(text) !== 'string';
}

/** Puts a completion's tool calls together from their pieces. `claimId` gives each an ID that the thread does not have yet. */
export function createCallReader(claimId: (id?: string | null) => string) {
  const calls: StreamedCall[] = [];

  /** Some servers leave out the index, some give every call the same, and some the same ID too. */
  function continuedBy({ index, id, function: given }: CallDelta): StreamedCall | undefined {
    const call = calls.findLast((call) => (index ?? call.index) === call.index);
    if (!call || !given?.name) return call;
    return (id && id !== call.givenId) || (given.arguments && isWhole(call.text)) ? undefined : call;
  }

  const partOf = ({ toolCallId, name }: StreamedCall) => ({ type: 'tool', toolCallId, toolName: name }) as const;

  return {
    *add(delta: CallDelta): Generator<ToolPart> {
      let call = continuedBy(delta);
      if (!call) {
        call = { toolCallId: claimId(delta.id), givenId: delta.id, index: delta.index, name: '', text: '' };
        calls.push(call);
      }
      const piece = delta.function?.arguments ?? '';
      call.name ||= delta.function?.name ?? '';
      call.text += typeof piece === 'string' ? piece : JSON.stringify(piece);
      if (delta.extra_content) call.fields = { extra_content: delta.extra_content };
      if (call.name) yield { ...partOf(call), state: 'input-streaming', input: call.text };
    },
    wholeCalls: () =>
      calls.map((call): ToolPart => ({ ...partOf(call), state: 'input', input: parseArguments(call.text) })),
    callFields: () => Object.fromEntries(calls.map(({ toolCallId, fields = {} }) => [toolCallId, fields])),
  };
}
