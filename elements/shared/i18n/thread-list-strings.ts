/** The English strings of the thread list. */
export const threadListStrings = {
  threads: 'Chats',
  newThread: 'New chat',
  untitled: 'Untitled',
  searchThreads: 'Search chats',
  noThreads: 'No chats yet',
  threadsFound: { one: '{count} chat found', other: '{count} chats found' },
  rename: 'Rename',
  delete: 'Delete',
  confirmDelete: 'Delete “{title}”?',
};
