import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { ChatDialog } from './example-radix.js';

export function renderChatDialog(container, store) {
  const root = createRoot(container);
  root.render(createElement(ChatDialog, { store }));
  return () => root.unmount();
}
