import type { PartDraft } from '../../../../runtime/adapter/draft.js';
import type { AddressedFile, NewMessage } from '../../../../runtime/conversation/driver.js';
import { dataUrl } from '../../../../runtime/conversation/files.js';
import type { ToolOutcome } from '../../../../runtime/conversation/tools.js';
import { isRecord } from '../../../../runtime/equal.js';
import type {
  ActivityPart,
  ActivityState,
  ActivityStep,
  ChatPart,
  FilePart,
  ToolPart,
} from '../../../../runtime/model/parts.js';
import { base64In, mediaKindOf } from '../attachments.js';
import { splitThoughts } from '../think-tags.js';

/** The object at this path. A server may send anything, so whatever else is there reads as an empty one. */
export function recordAt(value: unknown, ...path: string[]): Readonly<Record<string, unknown>> {
  const found = path.reduce((holder, key) => (isRecord(holder) ? holder[key] : undefined), value);
  return isRecord(found) && !Array.isArray(found) ? found : {};
}

/** A model's text, with the thoughts that open it as reasoning. */
export function replyTextOf(whole: string): PartDraft[] {
  const { thoughts, text } = splitThoughts(whole);
  if (text === whole) return [{ type: 'text', text }];
  const reasoning: PartDraft[] = thoughts ? [{ type: 'reasoning', text: thoughts, streaming: !text }] : [];
  return text ? [...reasoning, { type: 'text', text }] : reasoning;
}

export interface MediaContent {
  readonly type: 'image' | 'audio' | 'video' | 'document';
  readonly source: { readonly type: string; readonly value: string; readonly mimeType?: string };
  readonly metadata?: unknown;
}

export function fileOf({ type, source, metadata }: MediaContent): FilePart {
  const mediaType = source.mimeType ?? (type === 'document' ? 'application/octet-stream' : `${type}/*`);
  const name = isRecord(metadata) && typeof metadata.filename === 'string' ? metadata.filename : undefined;
  // A source of any other type is a provider's handle, which a browser cannot load.
  const url = { url: source.value, data: dataUrl(mediaType, source.value) }[source.type];
  return { type: 'file', mediaType, ...(url && { url }), ...(name && { name }) };
}

function mediaOf({ url, mediaType: mimeType, name }: AddressedFile) {
  const bytes = base64In(url);
  const source =
    bytes === undefined
      ? { type: 'url' as const, value: url, mimeType }
      : { type: 'data' as const, value: bytes, mimeType };
  return { type: mediaKindOf(mimeType) ?? ('document' as const), source, metadata: { filename: name } };
}

export function mediaIn({ parts }: NewMessage) {
  return parts.filter((part): part is AddressedFile => part.type === 'file' && !!part.url).map(mediaOf);
}

/** Tools exchange JSON as text. Anything that is not yet a whole object or array stays as it is. */
export function parseJson(value: unknown): unknown {
  if (typeof value !== 'string' || !/[\]}]$/.test(value.trimEnd())) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

const isMedia = (part: unknown): part is MediaContent => typeof recordAt(part, 'source').value === 'string';

/** A tool's result may be a list of parts with media in it, such as a generated image. */
export function filesIn(content: unknown): FilePart[] {
  return Array.isArray(content) ? content.filter(isMedia).map(fileOf) : [];
}

/** A tool's result without the media that show as files. */
export function outputOf(content: unknown): unknown {
  if (!Array.isArray(content) || !content.some(isMedia)) return parseJson(content);
  const texts = content.map((part) => recordAt(part).text ?? recordAt(part).content).filter(Boolean);
  return parseJson(texts.join('\n'));
}

/** A browser tool's result as the text that the protocol carries. */
export function contentOfResult(result: ToolOutcome): string {
  if (result.state === 'error') return result.error;
  return typeof result.output === 'string' ? result.output : JSON.stringify(result.output);
}

export function callOf(toolCallId: string, toolName: string, json: string): ToolPart {
  const input = json ? parseJson(json) : undefined;
  return { type: 'tool', toolCallId, toolName, state: typeof input === 'string' ? 'input-streaming' : 'input', input };
}

const ACTIVITY_WORDS: readonly (readonly [ActivityState, RegExp])[] = [
  ['pending', /^(pending|queued)$/i],
  ['running', /^(running|in[-_ ]?progress)$/i],
  ['complete', /^(completed?|done|finished|success)$/i],
  ['error', /^(error|failed)$/i],
  ['cancelled', /^cancell?ed$/i],
];

function stepOf(content: unknown): ActivityStep | undefined {
  if (!isRecord(content)) return undefined;
  const label = content.label ?? content.title;
  const word = content.state ?? content.status;
  const state = ACTIVITY_WORDS.find(([, words]) => typeof word === 'string' && words.test(word))?.[0];
  return typeof label === 'string' && state ? { label, state } : undefined;
}

/** An activity's content is the application's own. Unless it plainly has a label and a state, it is data. */
export function activityOf(name: string, content: Readonly<Record<string, unknown>>): ChatPart {
  const summary = stepOf(content);
  const steps = Array.isArray(content.steps) ? content.steps.map(stepOf) : [];
  if (!summary || !steps.every((step) => step !== undefined)) return { type: 'data', name, data: content };
  return { type: 'activity', ...summary, ...(steps.length > 0 && { steps }) } satisfies ActivityPart;
}
