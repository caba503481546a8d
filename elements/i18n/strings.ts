/** Wording that depends on `{count}`, by the language's plural categories. */
export type PluralText = Readonly<Partial<Record<Intl.LDMLPluralRule, string>> & { other: string }>;

/** Every string that the kit shows or announces. `{name}` marks a value. */
export interface GhostStrings {
  // Composer
  message: string;
  placeholder: string;
  send: string;
  stop: string;
  stopping: string;
  unavailable: string;
  dismiss: string;
  sendFailed: string;
  commandFailed: string;
  threadChanged: string;
  stillWorking: string;
  // Thread
  greeting: string;
  transcript: string;
  jumpToLatest: string;
  working: string;
  replyStarted: string;
  replyFinished: string;
  disconnected: string;
  failed: string;
  reconnect: string;
  // Message
  you: string;
  assistant: string;
  system: string;
  copy: string;
  copied: string;
  copyFailed: string;
  edit: string;
  editMessage: string;
  save: string;
  cancel: string;
  retry: string;
  stopped: string;
  queued: string;
  unreadable: string;
  // Tools and approvals
  toolPreparing: string;
  toolRequested: string;
  toolAwaiting: string;
  toolAutomatic: string;
  toolApproved: string;
  toolRunning: string;
  toolDone: string;
  toolFailed: string;
  toolDenied: string;
  toolCancelled: string;
  input: string;
  output: string;
  reason: string;
  showAll: string;
  approvalTitle: string;
  approve: string;
  deny: string;
  sending: string;
  // Markdown
  code: string;
  copyCode: string;
  table: string;
  image: string;
  loadImage: string;
  footnotes: string;
  backToText: string;
  taskDone: string;
  taskOpen: string;
  diagram: string;
  shownAsPlainText: string;
  // Other parts
  reasoning: string;
  reasoningLive: string;
  file: string;
  citation: string;
  sources: PluralText;
}

export const english: GhostStrings = {
  message: 'Message',
  placeholder: 'Ask anything',
  send: 'Send',
  stop: 'Stop',
  stopping: 'Stopping…',
  unavailable: 'Not available right now.',
  dismiss: 'Dismiss',
  sendFailed: 'Your message was not sent. {cause}',
  commandFailed: 'That did not go through. {cause}',
  threadChanged: 'The conversation has changed since.',
  stillWorking: 'The last request is still under way.',
  greeting: 'How can I help?',
  transcript: 'Conversation',
  jumpToLatest: 'Jump to latest',
  working: 'Working…',
  replyStarted: 'The assistant is replying.',
  replyFinished: 'Assistant: {text}',
  disconnected: 'Disconnected',
  failed: 'The reply failed',
  reconnect: 'Reconnect',
  you: 'You',
  assistant: 'Assistant',
  system: 'System',
  copy: 'Copy',
  copied: 'Copied',
  copyFailed: 'Could not copy',
  edit: 'Edit',
  editMessage: 'Edit message',
  save: 'Save',
  cancel: 'Cancel',
  retry: 'Retry',
  stopped: 'Stopped',
  queued: 'Queued',
  unreadable: 'This content could not be shown. {cause}',
  toolPreparing: 'Preparing',
  toolRequested: 'No result yet',
  toolAwaiting: 'Waiting for approval',
  toolAutomatic: 'Checking policy',
  toolApproved: 'Approved',
  toolRunning: 'Running',
  toolDone: 'Done',
  toolFailed: 'Failed',
  toolDenied: 'Denied',
  toolCancelled: 'Cancelled',
  input: 'Input',
  output: 'Output',
  reason: 'Reason',
  showAll: 'Show all',
  approvalTitle: 'Allow {tool} to run?',
  approve: 'Approve',
  deny: 'Deny',
  sending: 'Sending…',
  code: 'Code',
  copyCode: 'Copy code',
  table: 'Table',
  image: 'Image',
  loadImage: 'Load image from {host}',
  footnotes: 'Footnotes',
  backToText: 'Back to the text',
  taskDone: 'Done',
  taskOpen: 'Not done',
  diagram: 'Diagram',
  shownAsPlainText: 'This text is too long or too deeply nested to format, so it is shown as written.',
  reasoning: 'Reasoning',
  reasoningLive: 'Thinking…',
  file: 'File',
  citation: 'Source {number}: {title}',
  sources: { one: '{count} source', other: '{count} sources' },
};
