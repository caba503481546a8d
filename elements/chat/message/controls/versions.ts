import { html } from 'lit';
import type { MessageVersions } from '../../../../runtime/model/message.js';
import '../../../controls/branch-picker/define.js';
import type { GhostEvent } from '../../../shared/base/events.js';

/** The arrows between a message's versions. */
export function renderVersions(
  { index, count }: MessageVersions,
  disabled: boolean,
  onSelect: (index: number) => void,
) {
  const handleStep = (event: GhostEvent<'ghost-branch'>) => {
    // The page hears of the step as `ghost-version`. It listens to `ghost-branch` only for pickers of its own.
    event.stopPropagation();
    onSelect(event.detail.index);
  };
  return html`
    <ghost-branch-picker
      part="versions"
      exportparts="previous,position,next"
      .index=${index}
      .count=${count}
      .disabled=${disabled}
      @ghost-branch=${handleStep}
    ></ghost-branch-picker>
  `;
}
