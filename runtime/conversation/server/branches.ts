// Retry, edit and versions, on a server that keeps what they replace.

import type { EditRequest, RetryRequest, VersionRequest } from '../../model/commands.js';
import { findMessage, latestMessage } from '../../transcript.js';
import { isAlreadyDecided, provesNoEffect } from '../delivery.js';
import type { DriverRequest, ServerBranches, StartedVersion } from '../driver.js';
import { editedContent } from '../files.js';
import type { Sends } from './sends.js';
import { succeeds, type ServerThread } from './thread.js';

export function createBranchCommands<Native>(thread: ServerThread<Native>, sends: Sends, branches: ServerBranches) {
  const { host, link, driver } = thread;

  /** Asks the server about a request that failed. A conflict means that whatever has begun is another tab's. */
  async function hasBegun(messageId: string, error: unknown): Promise<boolean> {
    if (provesNoEffect(error) || !(await succeeds(link.refresh())) || isAlreadyDecided(error)) return false;
    return driver().read().running || !findMessage(host.messages(), messageId);
  }

  /** The wait for the reply is not part of the send, so that Stop need not wait for it too. */
  async function replace(messageId: string, start: (request: DriverRequest) => Promise<StartedVersion>) {
    let started: StartedVersion | undefined;
    await sends.submit(async (request) => {
      try {
        started = await start(request);
      } catch (error) {
        if (request.signal.aborted || !(await hasBegun(messageId, error))) throw error;
      }
    });
    await started?.replied;
  }

  return {
    retry(request?: RetryRequest) {
      const messageId = request?.messageId ?? latestMessage(host.messages())!.id;
      return replace(messageId, (sent) => branches.retry(messageId, sent));
    },
    editAndResubmit(request: EditRequest) {
      const content = editedContent(host.messages(), request);
      return replace(request.messageId, (sent) => branches.edit(request.messageId, content, sent));
    },
    async selectVersion({ messageId, index }: VersionRequest) {
      await link.connect();
      await branches.select(messageId, index);
    },
  };
}
