import { DISCONNECTED } from '../../adapter/failure.js';
import { idOf } from '../../adapter/projector.js';
import type { ChatMessage } from '../../model/message.js';
import { notSent } from '../delivery.js';
import type { PageDriver, ReaderResponse, Run } from '../driver.js';
import { withRunEnded, withUnknown } from '../endings.js';
import type { Thread } from '../kept.js';
import { openSaved, saveThread } from '../saved.js';
import type { LiveThread, PagePort } from '../storage-port.js';
import type { ThreadHost } from './thread-host.js';

/** A thread as it would be if its page closed during a run. */
export function withRunCut<Native>(
  thread: Thread<Native>,
  messages: readonly ChatMessage[],
  sent: readonly ReaderResponse[],
): Thread<Native> {
  const facts = withRunEnded(withUnknown(thread.facts, sent), messages, 'disconnected');
  return { ...thread, facts, failure: DISCONNECTED };
}

interface PortSource<Native> {
  readonly threadId: string;
  readonly driver: Pick<PageDriver<Native>, 'projection' | 'read' | 'revive'>;
  readonly host: () => ThreadHost<Native, unknown>;
  /** Does what the keeper does for a thread that it has just been given, in this format version. */
  readonly onOpened: (version: number | undefined) => void;
}

/** The keeper's side of storage: the port, and the state that is set through it. */
export function createPort<Native>({ threadId, driver, host, onOpened }: PortSource<Native>) {
  let loading = false;
  let runElsewhere: LiveThread['run'];
  let guard: (() => Promise<void>) | undefined;

  function capture(): LiveThread<Native> {
    const { responses, appended, isBusy, isAccepted } = host();
    const thread = host().capture();
    const { mutated } = driver.read();
    const messages = mutated
      ? thread.messages.map((message, index) => (mutated(message, index) ? { ...message } : message))
      : thread.messages;
    const saved = saveThread(threadId, { ...thread, messages }, appended());
    return isBusy() ? { saved, run: { accepted: isAccepted(), sent: responses.at('sent') } } : { saved };
  }

  function replace({ saved, run }: LiveThread<Native>, goesOn: boolean): void {
    const { responses, restore, adopt, messages, appended, setAppended, changed } = host();
    const opened = openSaved(saved, undefined);
    const natives = driver.revive ? opened.thread.messages.map(driver.revive) : opened.thread.messages;
    runElsewhere = goesOn ? run : undefined;
    responses.drop(responses.all());
    restore({ ...opened.thread, messages: natives });
    if (runElsewhere) responses.mark(runElsewhere.sent, 'sent');
    else if (run) adopt(withRunCut(host().capture(), messages(), run.sent));
    if (!runElsewhere) onOpened(opened.version);

    // Each page may have been given the same welcome, or the same message of a human agent.
    const outside = new Map([...opened.appended, ...appended()].map((message) => [message.id, message]));
    if (outside.size) for (const { id } of messages()) outside.delete(id);
    setAppended([...outside.values()]);
    changed();
  }

  const port: PagePort<Native> = {
    threadId,
    capture,
    replace,
    isBusy: () => host().isBusy(),
    setLoading(next) {
      loading = next;
      host().changed();
    },
    setGuard: (next) => void (guard = next),
    idOf: (native) => idOf(driver.projection, native),
    isPrompt: (native) => driver.projection.draft(native)?.actor === 'user',
  };

  return {
    port,
    isLoading: () => loading,
    runElsewhere: () => runElsewhere,
    /** For a run that this page begins, which then is the one that the thread shows. */
    forgetRunElsewhere(): void {
      if (runElsewhere) host().responses.drop(runElsewhere.sent);
      runElsewhere = undefined;
    },
    whenStored: (dispatch: (run: Run) => unknown) => (run: Run) => {
      if (!guard) return dispatch(run);
      return guard().then(
        () => run.signal.aborted || dispatch(run),
        (error: unknown) => run.end({ error: notSent(error) }),
      );
    },
  };
}
