import '../value/define.js';
import { html, nothing } from 'lit';
import { disclosure, disclosureStyles, stateIcon } from '../../shared/base/disclosure.js';
import { outcomeOf } from './outcome.js';
import { BaseView } from '../../shared/lazy/view.js';
import type { GhostTool } from './tool.js';
import { styles } from './styles.js';

export class ToolView extends BaseView<GhostTool> {
  readonly styles = [disclosureStyles, styles];

  private renderSection(label: 'input' | 'output' | 'reason' | 'toolFailed', value: unknown) {
    if (value === undefined) return nothing;
    return html`<div class="heading">${this.t(label)}</div><ghost-value exportparts="value" .value=${value}></ghost-value>`;
  }

  render() {
    const { tool, memory } = this.host;
    if (!tool) return nothing;
    const [label, path] = outcomeOf(tool);
    const failed = label === 'toolFailed';
    const wasApproved = tool.approval?.state === 'approved' && !tool.approval.automatic && label !== 'toolApproved';
    return disclosure(this.host, {
      memory,
      summary: html`${stateIcon(path, failed)}<bdi class="name">${tool.toolName}</bdi> <span class="outcome ${failed ? 'failed' : ''}">${wasApproved ? `${this.t('toolApproved')} · ` : ''}${this.t(label)}</span>`,
      body: () => [
        this.renderSection('input', tool.input ?? {}),
        this.renderSection('reason', tool.approval?.reason || undefined),
        this.renderSection('output', label === 'toolDenied' ? undefined : tool.output),
        this.renderSection('toolFailed', failed ? tool.error : undefined),
      ],
    });
  }
}
