/** The English strings of the launcher's unread count and of its panel. */
export const launcherStrings = {
  unreadMessages: { one: '{count} unread message', other: '{count} unread messages' },
  startAgain: 'Start again',
  confirmStartAgain: 'Leave this conversation and start a new one?',
};
