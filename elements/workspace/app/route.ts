/** Where in an address a thread's ID stands. */
export interface Route {
  /** Whether the address is one of the app's. Another page of the same site is not. */
  covers(address: URL): boolean;
  read(address: URL): string | undefined;
  /** The address of the thread `id`, or of a new thread. The rest of `address` stays. */
  write(address: URL, id: string | undefined): URL;
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // A link that was cut in the middle of an escape names no thread, which opening it will say.
    return text;
  }
}

function inQuery(name: string, start: URL): Route {
  return {
    covers: ({ pathname }) => pathname === start.pathname,
    read: ({ searchParams }) => searchParams.get(name) || undefined,
    write(address, id) {
      const next = new URL(address);
      if (id) next.searchParams.set(name, id);
      else next.searchParams.delete(name);
      return next;
    },
  };
}

function afterPrefix(part: 'hash' | 'pathname', given: string, start: URL): Route {
  // The browser escapes some characters of an address, so the prefix is compared in that form.
  const prefix = new URL(given, start)[part] || given;
  const rest = (address: URL) => (address[part].startsWith(prefix) ? address[part].slice(prefix.length) : undefined);
  const isHome = (address: URL) => (part === 'hash' ? !address.hash : `${address.pathname}/` === prefix);
  return {
    covers: (address) =>
      (part === 'pathname' || address.pathname === start.pathname) && (rest(address) !== undefined || isHome(address)),
    read: (address) => decode(rest(address) ?? '') || undefined,
    write(address, id) {
      const next = new URL(address);
      next[part] = id || prefix !== '#' ? prefix + encodeURIComponent(id ?? '') : '';
      return next;
    },
  };
}

/** `route` is `?NAME`, or what comes before the ID in the hash or the path. `start` is the address of the app's page. */
export function parseRoute(route: string, start: URL): Route {
  if (/^\?[^=&#]+$/.test(route)) return inQuery(route.slice(1), start);
  if (route.startsWith('#')) return afterPrefix('hash', route, start);
  if (/^\/(?![/\\])[^?#]*$/.test(route)) return afterPrefix('pathname', route, start);
  throw new TypeError(`The route "${route}" is not like "?chat", "#/chat/" or "/chat/".`);
}
