// What a launcher loads when it is first opened.
import { html } from 'lit';
import '../../chat/chat/define.js';
import { chatParts } from '../../chat/chat/parts.js';
import { button } from '../../shared/templates/button.js';
import { CLOSE } from '../../shared/theme/icons.js';

export { PanelController } from './panel-controller.js';
export { panelStyles } from './panel-styles.js';

interface PanelOptions {
  readonly label: string;
  readonly closeLabel: string;
  readonly isSlotted: boolean;
  readonly onClose: () => void;
}

export function renderPanel({ label, closeLabel, isSlotted, onClose }: PanelOptions) {
  return html`
    <div part="panel-header" class="header">
      <bdi class="title">${label}</bdi>
      ${button({ label: closeLabel, icon: CLOSE, classes: 'quiet', onClick: onClose })}
    </div>
    <div class="body">
      ${isSlotted ? html`<slot></slot>` : html`<ghost-chat exportparts=${chatParts}></ghost-chat>`}
    </div>
  `;
}
