/** The English strings of the view's stored state. */
export const storedStrings = {
  draftNotRead: 'An unsent message was stored here, but it could not be opened.',
  draftNotKept: 'This browser could not store your unsent message. It may be lost if you leave the page.',
};
