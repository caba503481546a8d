import type { HttpOptions } from '../../adapters/shared/http.js';

export interface TagServer extends HttpOptions {
  readonly src?: string;
}

/** How to reach an address beside `src`. A tag's `headers` and `fetch` may hold a secret, so only the origin of `src` gets them. */
export function httpOptionsFor(address: string, { src, headers, fetch }: TagServer): HttpOptions {
  const originOf = (url: string) => URL.parse(url, document.baseURI)?.origin;
  return src?.trim() && originOf(src) === originOf(address) ? { headers, fetch } : {};
}
