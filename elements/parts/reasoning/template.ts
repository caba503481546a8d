import { html } from 'lit';
import type { ReasoningPart } from '../../../runtime/model/parts.js';
import { markdownParts } from '../../markdown/parts.js';
import type { ViewState } from '../../shared/controllers/view-state.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { disclosure, disclosureStyles, stateIcon, type DisclosureState } from '../../shared/templates/disclosure.js';
import { BULB, SPINNER } from '../../shared/theme/part-icons.js';
import { faultNotice } from '../check-part.js';
import { styles } from './styles.js';

export const reasoningStyles = [disclosureStyles, styles];

export function renderReasoning(reasoning: ReasoningPart, state: ViewState<DisclosureState>, localizer: Localizer) {
  const fault = faultNotice('reasoning', reasoning, localizer);
  if (fault) return fault;
  const { text, streaming = false } = reasoning;
  return disclosure({
    state,
    openByDefault: streaming,
    summary: html`${stateIcon(streaming ? SPINNER : BULB)}${localizer.text(streaming ? 'reasoningLive' : 'reasoning')}`,
    body: () =>
      html`<ghost-markdown exportparts=${markdownParts} .text=${text} .streaming=${streaming}></ghost-markdown>`,
  });
}
