import '../../controls/copy-button/define.js';
import './card/define.js';
import './view/define.js';
import { define } from '../../shared/base/define.js';
import { panelStrings } from '../../shared/i18n/panel-strings.js';
import { addEnglish } from '../../shared/i18n/registry.js';
import { GhostPanel } from './panel.js';

addEnglish(panelStrings);
define('ghost-panel', GhostPanel);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-panel': GhostPanel;
  }
}

export { GhostPanel };
export type { Artifact, ArtifactContext } from '../../parts/message-parts/artifact.js';
export type { ArtifactRule, ArtifactRules } from './rules.js';
