/** The English strings of the app's frame. */
export const appStrings = {
  showSidebar: 'Show chats',
  hideSidebar: 'Hide chats',
};
