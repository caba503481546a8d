import '../../controls/copy-button/define.js';
import '../../markdown/define.js';
import { define } from '../../shared/base/define.js';
import { panelStrings } from '../../shared/i18n/panel-strings.js';
import { addEnglish } from '../../shared/i18n/registry.js';
import { GhostArtifactCard } from './card/card.js';
import { GhostHtmlView } from './html/html-view.js';
import { GhostPanel } from './panel.js';
import { GhostArtifactView } from './view.js';

addEnglish(panelStrings);
define('ghost-artifact-card', GhostArtifactCard);
define('ghost-artifact-view', GhostArtifactView);
define('ghost-html-view', GhostHtmlView);
define('ghost-panel', GhostPanel);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-artifact-card': GhostArtifactCard;
    'ghost-artifact-view': GhostArtifactView;
    'ghost-html-view': GhostHtmlView;
    'ghost-panel': GhostPanel;
  }
}

export { GhostPanel };
export type { Artifact, ArtifactContext } from '../../parts/message-parts/artifact.js';
export type { ArtifactRule, ArtifactRules } from './rules.js';
