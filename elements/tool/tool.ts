import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ToolPart } from '../../runtime/model/parts.js';
import { disclosure, disclosureStyles, stateIcon } from '../base/disclosure.js';
import { GhostElement } from '../base/ghost-element.js';
import type { ViewMemory } from '../base/memory.js';
import { baseStyles } from '../theme/base.js';
import { outcomeOf } from './outcome.js';
import { styles } from './styles.js';

/**
 * A tool call, as a quiet line that opens to its input and output.
 *
 * @csspart summary - The line.
 * @csspart details - What it opens to.
 * @csspart value - The input or the output.
 */
export class GhostTool extends GhostElement {
  static override styles = [baseStyles, disclosureStyles, styles];

  @property({ attribute: false }) tool?: ToolPart;
  /** @internal */
  @property({ attribute: false }) memory: ViewMemory = {};

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector('button')?.focus(options);
  }

  private renderSection(label: 'input' | 'output' | 'reason' | 'toolFailed', value: unknown) {
    if (value === undefined) return nothing;
    return html`<div class="heading">${this.t(label)}</div><ghost-value exportparts="value" .value=${value}></ghost-value>`;
  }

  override render() {
    const { tool, memory } = this;
    if (!tool) return nothing;
    const [label, path] = outcomeOf(tool);
    const failed = label === 'toolFailed';
    const wasApproved = tool.approval?.state === 'approved' && !tool.approval.automatic && label !== 'toolApproved';
    return disclosure(this, {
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
