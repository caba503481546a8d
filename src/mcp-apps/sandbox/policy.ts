import type { McpUiResourceCsp } from '@modelcontextprotocol/ext-apps/app-bridge';

/** One host, or the subdomains of a host with a dot in its name. This leaves out `*`, `https:`, keywords, and a `;` that starts a directive. */
const SOURCE = /^((https?|wss?):\/\/)?(\*\.[a-z\d-]+\.)?[a-z\d-]+(\.[a-z\d-]+)*(:(\d+|\*))?(\/[\w./%@-]*)?$/i;

function sourcesOf(declared: unknown): string[] {
  return Array.isArray(declared) ? declared.filter((source): source is string => SOURCE.test(String(source))) : [];
}

/** The content policy of an app: its own inline code and data, and the hosts that its resource declares. */
export function policyFor(declared: McpUiResourceCsp | undefined): string {
  const resources = sourcesOf(declared?.resourceDomains);
  const embedded = ['data:', 'blob:', ...resources];
  const directives = {
    'default-src': [],
    'script-src': ["'unsafe-inline'", ...resources],
    'style-src': ["'unsafe-inline'", ...resources],
    'img-src': embedded,
    'media-src': embedded,
    'font-src': embedded,
    'connect-src': sourcesOf(declared?.connectDomains),
    'frame-src': sourcesOf(declared?.frameDomains),
    'base-uri': sourcesOf(declared?.baseUriDomains),
    'form-action': [],
  };
  return Object.entries(directives)
    .map(([name, sources]) => `${name} ${sources.join(' ') || "'none'"}`)
    .join('; ');
}
