/** The English strings of the message editor, of a failed run, of announcements, and of the questions before a retry or an edit. */
export const turnStrings = {
  edit: 'Edit',
  reconnect: 'Reconnect',
  replyStarted: 'The assistant is replying.',
  replyFinished: 'Assistant: {text}',
  messageFrom: '{name}: {text}',
  editMessage: 'Edit message',
  save: 'Save',
  confirmDropsLater: 'This removes the later messages, and they cannot be brought back.',
  confirmRerunsTool: 'A tool that was approved in this reply may already have run. Retrying can run it again.',
  retryAnyway: 'Retry anyway',
  saveAnyway: 'Save anyway',
};
