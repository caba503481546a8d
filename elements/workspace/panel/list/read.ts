// How an artifact is read from a part when the page gives no function of its own.
import { isRecord } from '../../../../runtime/equal.js';
import type { ChatPart, DataPart, FilePart, TextPart } from '../../../../runtime/model/parts.js';
import type { Artifact } from '../../../parts/message-parts/artifact.js';
import type { CodeContext } from '../../../parts/message-parts/renderer.js';
import { PATH, textIn } from '../../../parts/tool/fields.js';

const CONTENT = ['content', 'contents', 'text', 'code', 'markdown', 'html', 'svg'];
const TITLE = ['title', ...PATH, 'name'];
const ID = ['id', 'identifier', 'artifactId', 'documentId', ...PATH];
const BUILT_IN_KINDS = ['markdown', 'code', 'html', 'svg', 'image'];

const KIND_OF_LANGUAGE = new Map([
  ['', 'markdown'],
  ['md', 'markdown'],
  ['markdown', 'markdown'],
  ['htm', 'html'],
  ['html', 'html'],
  ['svg', 'svg'],
]);

/** How far into a page its title is looked for. */
const HEAD_LENGTH = 2000;
const LONGEST_TITLE = 200;

/** An artifact whose fields are all text, with its defaults filled in. */
export interface CompleteArtifact extends Artifact {
  readonly kind: string;
  readonly language: string;
}

const nameOf = (artifact: string | true | undefined) => (artifact === true ? undefined : artifact);
const extensionOf = (name = '') => /^\S+\.([a-z][a-z\d]{0,9})$/i.exec(name.slice(-LONGEST_TITLE))?.[1];

/** `svg` for `image/svg+xml`, `python` for `text/x-python`, and nothing for a type that is not text. */
function languageOfType(mediaType = ''): string | undefined {
  const [, type, name] = /^(\w+)\/(?:x-)?([\w.-]+)/.exec(mediaType.toLowerCase()) ?? [];
  return type === 'text' || /^(svg|json|xml|yaml|javascript|sql)$/.test(name ?? '') ? name : undefined;
}

export function complete(given: Artifact): CompleteArtifact {
  const [id, name, content, url] = ['id', 'title', 'content', 'url'].map((field) => textIn(given, [field]));
  const language = (textIn(given, ['language']) ?? extensionOf(name) ?? '').toLowerCase();
  const kind = textIn(given, ['kind']) || (url && !content ? 'image' : (KIND_OF_LANGUAGE.get(language) ?? 'code'));
  const ownTitle = kind === 'html' ? /<title>([^<]+)</i.exec(content?.slice(0, HEAD_LENGTH) ?? '')?.[1] : undefined;
  const title = (name || ownTitle)?.slice(0, LONGEST_TITLE).trim();
  return { id: id || title, title, kind, content, url, language: /^(markdown|html|svg)$/.test(kind) ? kind : language };
}

/** Reads a call's input or output, or a part's data. */
function fromFields(fields: unknown): Artifact | undefined {
  const content = textIn(fields, CONTENT);
  if (content === undefined || !isRecord(fields)) return undefined;
  const field = CONTENT.find((name) => typeof fields[name] === 'string')!;
  const stated = textIn(fields, ['kind', 'type', 'mediaType'])?.toLowerCase();
  const kind = [stated, field].find((name) => name !== 'image' && BUILT_IN_KINDS.includes(name!));
  const language = textIn(fields, ['language', 'lang']) ?? languageOfType(stated) ?? extensionOf(textIn(fields, PATH));
  const isMarkup = kind === 'code' && /^(html?|svg)$/i.test(language ?? '');
  return { id: textIn(fields, ID), title: textIn(fields, TITLE), kind: isMarkup ? undefined : kind, language, content };
}

/** The text in a `data:` URL, unless it is not UTF-8. */
function decodeText(url = ''): string | undefined {
  const header = /^data:[^,]{0,200},/i.exec(url)?.[0];
  if (!header) return undefined;
  const body = url.slice(header.length);
  try {
    if (!/;base64,$/i.test(header)) return decodeURIComponent(body);
    return new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.from(atob(body), (byte) => byte.charCodeAt(0)));
  } catch {
    return undefined;
  }
}

/** A file that the panel could not show without a request, other than a picture, stays in the transcript. */
function fromFile({ url, mediaType, name, artifact }: FilePart): Artifact | undefined {
  const names = { title: name ?? nameOf(artifact) };
  const language = languageOfType(mediaType);
  const content = language && decodeText(url);
  if (content) return { ...names, content, language: language === 'plain' ? (extensionOf(name) ?? 'text') : language };
  return url && /^image\//i.test(mediaType) ? { ...names, kind: 'image', url } : undefined;
}

function fromData({ id, name, data, artifact }: DataPart): Artifact {
  // The fields of a marked part mean nothing to Ghost, so all of it is shown.
  const read = artifact ? undefined : typeof data === 'string' ? { content: data } : fromFields(data);
  const shown = read ?? { title: nameOf(artifact) ?? name, language: 'json', content: JSON.stringify(data, null, 2) };
  return { ...shown, id: nameOf(artifact) ?? read?.id ?? id };
}

function fromText({ text, artifact, mediaType }: TextPart): Artifact {
  const stated = languageOfType(mediaType);
  return { title: nameOf(artifact), content: text, language: stated === 'plain' ? undefined : stated };
}

export function readPart(part: ChatPart): Artifact | undefined {
  switch (part.type) {
    case 'tool':
      return fromFields(part.input) ?? fromFields(part.output);
    case 'data':
      return fromData(part);
    case 'file':
      return fromFile(part);
    default:
      return part.type === 'text' ? fromText(part) : undefined;
  }
}

/** Models name a fence as `html title="index.html"`, `html:index.html` or `html index.html`. */
export function readFence({ code, language, info }: CodeContext): Artifact {
  const name = /\b(?:title|filename|name)=(?:"([^"]+)"|(\S+))|^[^\s:]+[\s:](\S+\.\w+)$/.exec(info.slice(0, 400));
  return { title: name?.[1] ?? name?.[2] ?? name?.[3], language, content: code };
}
