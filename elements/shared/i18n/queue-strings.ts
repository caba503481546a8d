import type { PluralText } from './strings.js';

/** The English strings of the messages that wait above the composer. */
export const queueStrings = {
  queueMessage: 'Add to queue',
  queuedMessages: 'Queued messages',
  queuedCount: { other: '{count} queued' } as PluralText,
  queueAwaitsReply: 'Sends when the reply ends.',
  queueAwaitsResponse: 'Waiting for your response above.',
  queueAwaitsEdit: 'Waiting until you finish editing.',
  queueUrgent: 'Sends as soon as the reply stops.',
  queuePaused: 'Paused, because the reply did not finish.',
  queueAfterStop: 'Paused, because the reply was stopped.',
  queueAfterFailure: 'Paused, because something went wrong.',
  queueAfterLimit: 'Paused, because the reply reached its length limit.',
  queueAfterRefusal: 'Paused, because a message did not go through.',
  queueRestored: 'Paused, because this was queued before a reload or in another tab.',
  sendNow: 'Send now',
  stopAndSend: 'Stop and send',
  editQueued: 'Edit queued message',
  removeQueued: 'Remove queued message',
  removeQueuedFile: 'Remove {name}',
  saveQueued: 'Save',
};
