import '../../../markdown/define.js';
import '../html/define.js';
import { define } from '../../../shared/base/define.js';
import { GhostArtifactView } from './view.js';

define('ghost-artifact-view', GhostArtifactView);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-artifact-view': GhostArtifactView;
  }
}
