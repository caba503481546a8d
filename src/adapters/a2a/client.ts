import { AGENT_CARD_PATH } from '@a2a-js/sdk';
import {
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
  type Client,
} from '@a2a-js/sdk/client';
import { dataUrl } from '../../../runtime/conversation/files.js';
import { isRecord } from '../../../runtime/equal.js';
import { createHttpFetch, isEventStream, RequestError, type HttpOptions } from '../shared/http.js';
import { withPlainEvents } from '../shared/sse.js';

/** Where the protocol keeps parts. Everything else, such as `data` and `metadata`, is the agent's own. */
const CONTAINERS = 'result tasks task statusUpdate artifactUpdate status message history artifacts artifact'.split(' ');

const ERROR_DOMAIN = 'a2a-protocol.org';

function urlOf(base64: string, mediaType: unknown): string {
  const type = typeof mediaType === 'string' && mediaType ? mediaType : 'application/octet-stream';
  // Protobuf's JSON allows either alphabet.
  return dataUrl(type, base64.replaceAll('-', '+').replaceAll('_', '/'));
}

function withUrl(part: unknown): unknown {
  if (!isRecord(part)) return part;
  const { raw, file } = part;
  if (typeof raw === 'string') return { ...part, raw: undefined, url: urlOf(raw, part.mediaType ?? part.media_type) };
  if (!isRecord(file) || typeof file.bytes !== 'string') return part;
  return { ...part, file: { ...file, bytes: undefined, uri: urlOf(file.bytes, file.mimeType) } };
}

function rewriteParts(value: unknown): void {
  if (Array.isArray(value)) return value.forEach(rewriteParts);
  if (!isRecord(value)) return;
  if (Array.isArray(value.parts)) value.parts = value.parts.map(withUrl);
  for (const key of CONTAINERS) rewriteParts(value[key]);
}

/** Turns inline bytes into `data:` URLs before the SDK sees them: it decodes with `Buffer`, which browsers lack. */
function withoutBytes(json: string): string {
  if (!/"(raw|bytes)"/.test(json)) return json;
  const value: unknown = JSON.parse(json);
  rewriteParts(value);
  return JSON.stringify(value);
}

function cardAddress(url: string): URL {
  const address = new URL(url, globalThis.location?.href);
  if (!address.pathname.endsWith('.json')) address.pathname = address.pathname.replace(/\/?$/, `/${AGENT_CARD_PATH}`);
  return address;
}

/** Before protocol 0.3, the card had another name and could leave out its version. The calls that a chat makes are the same. */
async function fetchCard(card: URL, httpFetch: typeof fetch, init: RequestInit): Promise<Response> {
  const response = await httpFetch(card.href, init).catch((error: unknown) => {
    const isMissing = error instanceof RequestError && error.status === 404 && card.pathname.endsWith(AGENT_CARD_PATH);
    if (!isMissing) throw error;
    return httpFetch(new URL('agent.json', card).href + card.search, init).catch(() => Promise.reject(error));
  });
  const fields: unknown = await response.json();
  const isEarly =
    isRecord(fields) && !fields.supportedInterfaces && /^0\.2\b/.test((fields.protocolVersion as string) ?? '0.2');
  return Response.json(isEarly ? { ...fields, protocolVersion: '0.3.0' } : fields);
}

/** Rejects with the cause of a failure, unless that is one of the protocol's own errors, which the SDK must read. */
async function request(options: HttpOptions, url: string, init?: RequestInit): Promise<Response> {
  let refusal: Response | undefined;
  const noteRefusal: typeof fetch = async (input, init) => {
    const response = await (options.fetch ?? fetch)(input, init);
    const isJson = /json/i.test(response.headers.get('content-type') ?? '');
    if (isJson && [400, 404, 409].includes(response.status)) refusal = response.clone();
    return response;
  };
  try {
    return await createHttpFetch({ headers: options.headers, fetch: noteRefusal })(url, init);
  } catch (error) {
    if (refusal && (await refusal.clone().text()).includes(ERROR_DOMAIN)) return refusal;
    throw error;
  }
}

/** Reads the agent card and makes a client for the endpoint that it names. */
export async function connectA2a(url: string, options: () => HttpOptions, signal: AbortSignal): Promise<Client> {
  const card = cardAddress(url);

  const fetchImpl: typeof fetch = async (input, init) => {
    const endpoint = new URL(input instanceof Request ? input.url : input, card);
    // The card chooses the endpoint. Another origin gets neither the host's headers nor a fetch that may add some.
    const response = await request(endpoint.origin === card.origin ? options() : {}, endpoint.href, init);
    if (!response.ok) return response;
    if (isEventStream(response)) return withPlainEvents(response, withoutBytes);
    return new Response(withoutBytes(await response.text()), { headers: response.headers });
  };

  const legacyCompat = { enabled: true };
  const cardResolver = new DefaultAgentCardResolver({
    legacyCompat,
    fetchImpl: (_, init) => fetchCard(card, createHttpFetch(options), { ...init, signal }),
  });
  const transports = [JsonRpcTransportFactory, RestTransportFactory].map(
    (Factory) => new Factory({ fetchImpl, legacyCompat }),
  );
  return new ClientFactory({ cardResolver, transports }).createFromUrl(card.href).catch((error: unknown) => {
    if (error instanceof RequestError || signal.aborted) throw error;
    const message = `${card.origin}${card.pathname} is not the card of an agent that speaks A2A over HTTP. Check the address.`;
    throw new RequestError('not-an-api', message, 200);
  });
}
