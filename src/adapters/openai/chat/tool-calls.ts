import { deepEqual } from '../../../../runtime/equal.js';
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

/** What some servers send before or after a call's real arguments. */
const EMPTY = '{}';

const argumentsPieceOf = ({ function: given }: CallDelta): string =>
  typeof given?.arguments === 'string' ? given.arguments : (JSON.stringify(given?.arguments ?? undefined) ?? '');

/** Whether `piece` begins new arguments. The cheap checks come first, so that long arguments are not parsed for each piece. */
function startsAnew(text: string, piece: string): boolean {
  return /^\s*\{\s*(["}]|$)/.test(piece) && text.trimEnd().endsWith('}') && typeof parseArguments(text) !== 'string';
}

const isRepeat = ({ text }: StreamedCall, piece: string) => deepEqual(parseArguments(text), parseArguments(piece));

/** Puts a completion's tool calls together from their pieces. `claimId` gives each an ID that the thread does not have yet. */
export function createCallReader(claimId: (id?: string | null) => string) {
  const calls: StreamedCall[] = [];

  /** Some servers leave out the index, some give every call the same, and some the same ID too. */
  function continuedBy({ index, id, function: given }: CallDelta, piece: string): StreamedCall | undefined {
    const hasIndex = (call: StreamedCall) => (index ?? call.index) === call.index;
    const named = id ? calls.findLast((call) => call.givenId === id && hasIndex(call)) : undefined;
    const call = named ?? calls.findLast(hasIndex);
    if (!call || !given?.name) return call;
    if ((id && !named) || (call.name && call.name !== given.name)) return undefined;
    if (!startsAnew(call.text, piece)) return call;
    // A last chunk may repeat the whole call, which must not run twice.
    return named && (call.text === EMPTY || isRepeat(call, piece)) ? call : undefined;
  }

  const partOf = ({ toolCallId, name }: StreamedCall) => ({ type: 'tool', toolCallId, toolName: name }) as const;

  return {
    *add(delta: CallDelta): Generator<ToolPart> {
      const piece = argumentsPieceOf(delta);
      let call = continuedBy(delta, piece);
      if (!call) {
        call = { toolCallId: claimId(delta.id), givenId: delta.id, index: delta.index, name: '', text: '' };
        calls.push(call);
      }
      call.name ||= delta.function?.name ?? '';
      if (!startsAnew(call.text, piece)) call.text += piece;
      else if (call.text === EMPTY) call.text = piece;
      else if (piece !== EMPTY && !isRepeat(call, piece)) call.text += piece;
      if (delta.extra_content) call.fields = { extra_content: delta.extra_content };
      if (call.name) yield { ...partOf(call), state: 'input-streaming', input: call.text };
    },
    wholeCalls: () =>
      calls.map((call): ToolPart => ({ ...partOf(call), state: 'input', input: parseArguments(call.text) })),
    callFields: () => Object.fromEntries(calls.map(({ toolCallId, fields = {} }) => [toolCallId, fields])),
  };
}
