import { emit } from '../elements/shared/base/events.js';
import '../elements/controls/branch-picker/define.js';
import type { CustomView, MessageContext } from '../elements/parts/message-parts/renderer.js';
import type { ChatRuntimeStore } from '../runtime/model/snapshot.js';

/** What keeps the versions of messages, as the LangGraph runtime does. Subscribers hear of each change to them. */
export interface BranchSource extends Pick<ChatRuntimeStore, 'subscribe'> {
  getBranches(messageId: string): { readonly index: number; readonly count: number } | undefined;
  canSelectBranch(): boolean;
  selectBranch(messageId: string, index: number): Promise<void>;
}

function connectPicker(source: BranchSource, container: HTMLElement) {
  const picker = container.appendChild(document.createElement('ghost-branch-picker'));
  function show(messageId = picker.messageId!): void {
    const { index = 0, count = 0 } = source.getBranches(messageId) ?? {};
    Object.assign(picker, { messageId, index, count, disabled: !source.canSelectBranch() });
  }
  picker.addEventListener('ghost-branch', ({ detail }) => {
    source.selectBranch(detail.messageId!, detail.index).catch((error) => emit(picker, 'ghost-error', { error }));
  });
  // A count changes while its message does not, so the renderer's updates alone would miss it.
  return { show, unsubscribe: source.subscribe(() => show()) };
}

const pickers = new WeakMap<HTMLElement, ReturnType<typeof connectPicker>>();

/** A renderer for `actions` that gives each message with other versions a `<ghost-branch-picker>`. */
export function branchPicker(source: BranchSource): CustomView<MessageContext> {
  return {
    key: source,
    mount(container, { message }) {
      const picker = connectPicker(source, container);
      pickers.set(container, picker);
      picker.show(message.id);
    },
    update: (container, { message }) => pickers.get(container)?.show(message.id),
    dispose: (container) => pickers.get(container)?.unsubscribe(),
  };
}
