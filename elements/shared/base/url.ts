// Relative addresses are parsed against this, so that the checks give the same answer on the server.
const RELATIVE = 'https://relative.invalid/';

function parse(address: unknown, base = RELATIVE): URL | undefined {
  try {
    return typeof address === 'string' ? new URL(address, base) : undefined;
  } catch {
    return undefined;
  }
}

/** The address, if a link may lead there: `http`, `https`, `mailto`, `tel` or relative. */
export function safeHref(address: string | undefined): string | undefined {
  return /^(https?|mailto|tel):$/.test(parse(address)?.protocol ?? '') ? address : undefined;
}

/** Attributes for every link whose address came from a model, a tool or a source. */
export const LINK_REL = 'noopener noreferrer';

/** The host to name to the reader, or the empty string for an address that has none. */
export function hostName(address: string | undefined): string {
  const url = parse(address, globalThis.document?.baseURI);
  return !url || url.origin === new URL(RELATIVE).origin ? '' : url.host;
}

/** Whether loading the address stays within the page: `blob:`, `data:` or the page's own origin. */
export function isLocal(address: string | undefined): boolean {
  const url = parse(address, globalThis.document?.baseURI);
  if (!url) return false;
  return (
    /^(blob|data):$/.test(url.protocol) ||
    (/^https?:$/.test(url.protocol) && url.origin === (globalThis.origin ?? new URL(RELATIVE).origin))
  );
}

/** The host's policy for images in Markdown and remote file parts: `true` loads this one without a click. */
export type ImagePolicy = (url: string) => boolean;
