import { GhostChat } from '../../chat/chat/chat.js';
import { hostOf } from '../../shared/base/tree.js';

/** The element with this ID, or else the chat that the panel is in, or the nearest one around it. It may not be defined yet. */
export function findChat(panel: Element, id: string | undefined): Element | undefined {
  if (id) return (panel.getRootNode() as Partial<Document>).getElementById?.(id) ?? undefined;
  for (let box = panel.parentNode; box; box = box.parentNode) {
    const chat = box instanceof GhostChat ? box : box.querySelector('ghost-chat, ghost-app');
    if (chat) return chat;
  }
  const host = hostOf(panel);
  return host instanceof GhostChat ? host : undefined;
}
