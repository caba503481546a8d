import { isInline, isLocal, LINK_REL, safeHref } from '../../shared/base/url.js';
import type { CompleteArtifact } from './list/read.js';

/** How long the browser has to start reading a download. */
const DOWNLOAD_MS = 60_000;
const LONGEST_NAME = 60;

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

/** A name with no folder, no hidden characters, no second extension, and none of the device names of Windows. */
export function fileNameFor(artifact: CompleteArtifact, fallback: string): string {
  const base = (artifact.title ?? '').replace(/^\S*[\\/](?=\S+$)/, '').replace(/\.[a-z]\w{0,9}$/i, '');
  const words = base.replace(/[\p{C}\s\\/:*?"<>|.]+/gu, ' ').trim();
  const name = [...words].slice(0, LONGEST_NAME).join('').trim() || fallback;
  return `${/^(con|prn|aux|nul|com\d|lpt\d)$/i.test(name) ? `${name}_` : name}.${extensionFor(artifact)}`;
}

/** The address of a picture, if it is one that may be loaded at all. */
export const pictureUrl = ({ url }: CompleteArtifact) => (isInline(url) ? url : safeHref(url));

export function download(artifact: CompleteArtifact, fallbackName: string): void {
  const link = Object.assign(document.createElement('a'), { download: fileNameFor(artifact, fallbackName) });
  if (artifact.kind === 'image') {
    link.href = pictureUrl(artifact)!;
    // A browser saves nothing from another origin, and would show it in place of this page.
    if (!isLocal(link.href)) Object.assign(link, { target: '_blank', rel: LINK_REL });
  } else {
    // A `blob:` address has the page's origin, so its type must be one that no browser opens as a page.
    link.href = URL.createObjectURL(new Blob([artifact.content ?? ''], { type: 'application/octet-stream' }));
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
  }
  link.click();
}
