import type {
  BetaManagedAgentsStreamSessionEvents as StreamEvent,
  EventSendParams,
} from '@anthropic-ai/sdk/resources/beta/sessions/events';
import type { ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { listen } from '../support/loopback.js';
import type { Model } from '../support/model.js';
import { Session } from './session.js';

export const API_KEY = 'fixture-key';
/** Small, so that every replay has several pages. */
const PAGE_SIZE = 5;

function stream(session: Session, response: ServerResponse) {
  const write = (frame: string) => response.write(frame);
  const writeEvent = (event: StreamEvent) => write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  session.on('event', writeEvent).on('frame', write);
  response.on('close', () => session.off('event', writeEvent).off('frame', write));
}

function page({ log }: Session, query: URLSearchParams) {
  const types = [...query.getAll('types'), ...query.getAll('types[]')];
  const events = log.filter(({ type }) => !types.length || types.includes(type));
  if (query.get('order') === 'desc') events.reverse();
  const start = Number(query.get('page'));
  const end = start + PAGE_SIZE;
  return { data: events.slice(start, end), next_page: end < events.length ? String(end) : null };
}

/** A loopback stand-in for the hosted service, which publishes no server. */
export async function startService(model: Model) {
  const sessions = new Map<string, Session>();
  const posts: any[] = [];
  /** What a test has happen at a given moment. */
  const hooks: { beforeList?: () => void; failPostsWith?: number } = {};

  const server = await listen(async (request, response) => {
    const answer = (body: object, status = 200) =>
      void response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    const fail = (status: number, message: string) => answer({ type: 'error', error: { message } }, status);
    const { pathname, searchParams } = new URL(request.url!, 'http://localhost');
    const [id, ...rest] = pathname.split('/').slice(3);
    const session = sessions.get(id);
    const body = request.method === 'POST' ? ((await json(request)) as EventSendParams) : undefined;
    if (body) posts.push(body);
    if (request.headers.authorization !== `Bearer ${API_KEY}` && request.headers['x-api-key'] !== API_KEY)
      return fail(401, 'Invalid key.');
    if (body && hooks.failPostsWith) return fail(hooks.failPostsWith, 'Internal detail.');

    if (!id) {
      const created = `sesn_${crypto.randomUUID()}`;
      sessions.set(created, new Session(model));
      return answer({ id: created });
    }
    if (!session) return fail(404, 'No such session.');
    if (body) return answer({ data: body.events.map((command) => session.receive(command)) });
    if (!rest.length) return answer({ id, status: session.status, archived_at: session.archivedAt });
    if (rest[1] === 'stream') return stream(session, response);
    const { beforeList } = hooks;
    hooks.beforeList = undefined;
    beforeList?.();
    answer(page(session, searchParams));
  });
  return { ...server, sessions, posts, hooks };
}
