// OpenCode has parts of its own for a mentioned file, which it reads for the model, and for a mentioned agent, which it calls.

import type { AgentPartInput, FilePartInput, Part, TextPartInput } from '@opencode-ai/sdk/v2/client';
import { endOf } from '../../../runtime/mentions.js';
import type { Mention } from '../../../runtime/model/mentions.js';
import { mentionsInMetadata, withNote } from '../shared/mentions.js';

const sourceOf = (mention: Mention) => ({ value: mention.text, start: mention.start, end: endOf(mention) });
const isAbsolute = (path: string) => /^([a-z]:)?[\\/]/i.test(path);

function fileUrlOf(path: string, directory: string): string {
  const absolute = (isAbsolute(path) ? path : `${directory}/${path}`).replaceAll('\\', '/').replace(/^\/?/, '/');
  return `file://${encodeURI(absolute).replace(/[?#]/g, encodeURIComponent)}`;
}

function filePartOf(mention: Mention, directory: string): FilePartInput {
  const { id: path } = mention;
  const source = { type: 'file', path, text: sourceOf(mention) } as const;
  return { type: 'file', mime: 'text/plain', filename: path, url: fileUrlOf(path, directory), source };
}

/** The parts that follow a message's text. `readDirectory` gives the project's folder, and is called only for a relative path. */
export async function mentionPartsOf(
  mentions: readonly Mention[],
  readDirectory: () => Promise<string>,
): Promise<(FilePartInput | AgentPartInput | TextPartInput)[]> {
  const files = mentions.filter(({ type }) => type === 'file');
  const agents = mentions.filter(({ type }) => type === 'agent');
  const others = mentions.filter(({ type }) => type !== 'file' && type !== 'agent');
  const directory = files.every(({ id }) => isAbsolute(id)) ? '' : await readDirectory();
  return [
    ...files.map((mention) => filePartOf(mention, directory)),
    ...agents.map((mention) => ({ type: 'agent', name: mention.id, source: sourceOf(mention) }) as const),
    ...(others.length ? [{ type: 'text', text: withNote('', others).trim(), synthetic: true } as const] : []),
  ];
}

/** Whether a file or an agent is already marked in the text of its message, and so needs no place of its own. */
export function isMarkedInText(part: Part, parts: readonly Part[]): boolean {
  const start =
    part.type === 'file' ? part.source?.text?.start : part.type === 'agent' ? part.source?.start : undefined;
  if (start === undefined) return false;
  return parts.some(
    (other) => other?.type === 'text' && mentionsInMetadata(other.metadata).some((mention) => mention.start === start),
  );
}
