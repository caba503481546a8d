import { html, nothing } from 'lit';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { button } from '../../shared/base/controls.js';
import { emit } from '../../shared/base/events.js';
import { isComposing, isSubmitKey } from '../../shared/base/keys.js';
import { textBox, textBoxStyles } from '../../shared/base/text-box.js';
import { whyUnavailable } from '../../shared/controllers/intent.js';
import { BaseView } from '../../shared/lazy/view.js';
import { CustomViews } from '../../parts/message-parts/custom-views.js';
import type { MessageContext } from '../../parts/message-parts/renderer.js';
import { editorStyles } from './editor-styles.js';
import type { GhostMessage } from './message.js';
import { textOf } from './text.js';

/** What few messages need: the editor, and the application's own actions. */
export class MessageView extends BaseView<GhostMessage> {
  readonly styles = [textBoxStyles, editorStyles];
  private readonly customActions = new CustomViews<MessageContext>(this.host);

  renderActions(message: ChatMessage) {
    const context = { message, parts: message.parts };
    const drawn = this.customActions.draw('actions', [this.host.renderers?.actions], context);
    return drawn && 'slot' in drawn ? html`<slot name=${drawn.slot}></slot>` : nothing;
  }

  private async focusAfterUpdate(selector: string): Promise<void> {
    await this.host.updateComplete;
    const target = this.host.renderRoot.querySelector<HTMLElement>(selector);
    target?.focus({ preventScroll: true });
    if (target instanceof HTMLTextAreaElement) target.selectionStart = target.value.length;
  }

  openEditor(): void {
    this.host.remember(this.host.memory, { draft: textOf(this.host.message), failure: undefined });
    void this.focusAfterUpdate('textarea');
  }

  private closeEditor(): void {
    this.host.remember(this.host.memory, { draft: undefined, failure: undefined });
    void this.focusAfterUpdate('[part="action"]');
  }

  private whyNotSave(): string | undefined {
    return whyUnavailable(this.host.allowed.edit, this.localizer) ?? (this.host.memory.draft?.trim() ? undefined : '');
  }

  private async saveEdit(): Promise<void> {
    const { memory } = this.host;
    const runtime = this.host.runtime.value;
    const request = { messageId: this.host.message!.id, text: memory.draft! };
    if (
      this.whyNotSave() !== undefined ||
      !emit(this.host, 'ghost-edit', { ...request, threadId: runtime?.identity.threadId })
    )
      return;
    this.closeEditor();
    await runtime?.controller.editAndResubmit(request).catch((error) => this.host.fail(memory, error, request.text));
  }

  private readonly handleEditorKey = (event: KeyboardEvent): void => {
    const cancels = event.key === 'Escape' && !isComposing(event);
    if (!cancels && !isSubmitKey(event)) return;
    event.preventDefault();
    if (cancels) this.closeEditor();
    else void this.saveEdit();
  };

  renderEditor(draft: string) {
    const onInput = (text: string) => this.host.remember(this.host.memory, { draft: text });
    return html`<div part="editor" class="editor">${textBox({ label: this.t('editMessage'), value: draft, onInput, onKeydown: this.handleEditorKey })}<div class="buttons">${button({ label: this.t('cancel'), onClick: () => this.closeEditor() })}${button({ label: this.t('save'), look: 'primary', off: this.whyNotSave(), onClick: () => void this.saveEdit() })}</div></div>`;
  }
}
