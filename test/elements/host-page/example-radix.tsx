import type { ChatRuntimeStore } from '@ghost-ui/core/chat-runtime';
import * as Dialog from '@radix-ui/react-dialog';

export function ChatDialog({ store }: { store: ChatRuntimeStore }) {
  return (
    <Dialog.Root>
      <Dialog.Trigger>Ask</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay />
        <Dialog.Content aria-describedby={undefined}>
          <Dialog.Title tabIndex={0}>Assistant</Dialog.Title>
          <ghost-chat store={store} style={{ height: 400 }} />
          <Dialog.Close>Close</Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
