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

/** Whether the address is `blob:` or `data:`, which load with no request. */
export function isInline(address: string | undefined): boolean {
  return /^(blob|data):/i.test(address ?? '');
}

/** Whether loading the address stays within the page: `blob:`, `data:` or the page's own origin. */
export function isLocal(address: string | undefined): boolean {
  if (isInline(address)) return true;
  const url = parse(address, globalThis.document?.baseURI);
  return !!url && /^https?:$/.test(url.protocol) && url.origin === (globalThis.origin ?? new URL(RELATIVE).origin);
}

/** The host's policy for images in Markdown, file parts and avatars: `true` loads this one without a click. */
export type ImagePolicy = (url: string) => boolean;

/**
 * Whether something in a message by `actor` may load before a click. The page's own origin is open only to the user's
 * messages: a request there carries cookies, and a redirect can take it anywhere.
 */
export function loadsWithoutClick(address: string, actor: string | undefined, allowImage?: ImagePolicy): boolean {
  if (actor === 'user' ? isLocal(address) : isInline(address)) return true;
  const base = globalThis.document?.baseURI;
  try {
    return allowImage?.((base && parse(address, base)?.href) || address) === true;
  } catch {
    // A policy that parses the address may throw on a model's. That allows nothing.
    return false;
  }
}
