// The reader's decisions and answers, on their way to a server that keeps the thread.

import { failureOf } from '../../adapter/failure.js';
import { settledError } from '../../error.js';
import { provesNoEffect, throwNotSent } from '../delivery.js';
import type { ReaderResponse } from '../driver.js';
import { isAwaited } from '../responses.js';
import { succeeds, type ServerThread } from './thread.js';

export interface Decisions {
  /** Rejects if the requests are pending again, or were settled by somebody else. */
  readonly deliver: (responses: readonly ReaderResponse[]) => Promise<void>;
  /** Drops each response that the server no longer asks for: it has been confirmed, or overtaken by another tab's. */
  readonly dropSettled: () => void;
  /** Call it before the thread is read from the server. Call the result afterwards, to let that reading settle what was in doubt. */
  readonly beginReading: () => () => void;
}

/** Some servers answer a repeated decision as they would a wrong address. */
const mayBeGone = (error: unknown) => ['http-404', 'http-410'].includes(failureOf(error).code!);

export function createDecisions<Native>({ host, link, driver, requestWith }: ServerThread<Native>): Decisions {
  const { responses } = host;
  /** The requests whose responses the server has acknowledged. */
  const acknowledged = new WeakSet<ReaderResponse['request']>();
  const isAsked = (response: ReaderResponse) => isAwaited(response, host.messages());

  async function post(sent: readonly ReaderResponse[]): Promise<void> {
    for (const { request } of sent) acknowledged.delete(request);
    await link.watch().catch(throwNotSent);
    // Catching up can show that another tab has settled the request, or that it now asks for something else.
    if (!driver().respond || !sent.every(isAsked)) throw settledError();
    try {
      await driver().respond!(sent, requestWith(host.signal));
    } catch (error) {
      throw mayBeGone(error) && (await succeeds(link.refresh())) && !sent.some(isAsked) ? settledError() : error;
    }
    for (const { request } of sent) acknowledged.add(request);
  }

  async function deliver(sent: readonly ReaderResponse[]): Promise<void> {
    try {
      await post(sent);
    } catch (error) {
      const hadNoEffect = provesNoEffect(error);
      responses.drop(sent);
      if (!hadNoEffect) responses.mark(sent.filter(isAsked), 'unknown');
      host.changed();
      if (hadNoEffect || ((await succeeds(link.refresh())) && sent.some(isAsked))) throw error;
    }
  }

  return {
    deliver,
    dropSettled: () => responses.drop(responses.all().filter((response) => !isAsked(response))),
    beginReading() {
      const unknown = responses.at('unknown');
      const taken = responses.at('sent').filter(({ request }) => acknowledged.has(request));
      return () => {
        // A server that is idle and still asks has forgotten what it acknowledged, as after a restart.
        const told = driver().read().running ? unknown : [...unknown, ...taken];
        responses.drop(told.filter((response) => responses.all().includes(response)));
      };
    },
  };
}
