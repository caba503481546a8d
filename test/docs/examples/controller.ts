import { ChatRuntimeController } from '@ghost-ui/core/controllers';
import { html, LitElement } from 'lit';

class MessageCount extends LitElement {
  chat = new ChatRuntimeController(this, ({ messages }) => messages.length);

  render() {
    return html`<p>${this.chat.value ?? 0} messages</p>`;
  }
}

customElements.define('message-count', MessageCount);
