import { define } from '../../../shared/base/define.js';
import { GhostArtifactCard } from './card.js';

define('ghost-artifact-card', GhostArtifactCard);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-artifact-card': GhostArtifactCard;
  }
}
