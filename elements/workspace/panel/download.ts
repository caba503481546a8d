import { downloadText, fileNameFrom } from '../../shared/base/download.js';
import { isInline, isLocal, LINK_REL, safeHref } from '../../shared/base/url.js';
import type { CompleteArtifact } from './list/read.js';

/** A model picks the title, so a file gets only one of these extensions, and any other text is a `.txt`. */
const EXTENSIONS = new Set(
  'c cpp cs css csv go h html java js json jsx kt lua md php py r rb rs sh sql svg swift tex toml ts tsx txt vue xml yaml yml'.split(
    ' ',
  ),
);
const EXTENSION_OF_LANGUAGE = new Map(
  Object.entries({
    bash: 'sh',
    csharp: 'cs',
    javascript: 'js',
    kotlin: 'kt',
    latex: 'tex',
    markdown: 'md',
    python: 'py',
    ruby: 'rb',
    rust: 'rs',
    typescript: 'ts',
  }),
);

function extensionFor({ kind, language, title = '', url = '' }: CompleteArtifact): string {
  if (kind === 'image') {
    const stated = /^data:image\/(\w+)/i.exec(url)?.[1] ?? /\.(\w+)$/.exec(title)?.[1] ?? '';
    return /^(avif|gif|jpe?g|svg|webp)$/i.test(stated) ? stated.toLowerCase() : 'png';
  }
  return EXTENSION_OF_LANGUAGE.get(language) ?? (EXTENSIONS.has(language) ? language : 'txt');
}

/** The title's own folder and extension are left out. */
export function fileNameFor(artifact: CompleteArtifact, fallback: string): string {
  const base = (artifact.title ?? '').replace(/^\S*[\\/](?=\S+$)/, '').replace(/\.[a-z]\w{0,9}$/i, '');
  return `${fileNameFrom(base, fallback)}.${extensionFor(artifact)}`;
}

/** The address of a picture, if it is one that may be loaded at all. */
export const pictureUrl = ({ url }: CompleteArtifact) => (isInline(url) ? url : safeHref(url));

export function download(artifact: CompleteArtifact, fallbackName: string): void {
  const fileName = fileNameFor(artifact, fallbackName);
  if (artifact.kind !== 'image') return downloadText(artifact.content ?? '', fileName, 'application/octet-stream');
  const link = Object.assign(document.createElement('a'), { download: fileName, href: pictureUrl(artifact)! });
  // A browser saves nothing from another origin, and would show it in place of this page.
  if (!isLocal(link.href)) Object.assign(link, { target: '_blank', rel: LINK_REL });
  link.click();
}
