import type { AddressedFile } from '../../../../runtime/conversation/driver.js';
import { define } from '../../../shared/base/define.js';
import { isGhostElement, type GhostElement } from '../../../shared/base/ghost-element.js';
import { PictureView } from './picture-view.js';

define('ghost-picture-view', PictureView);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-picture-view': PictureView;
  }
}

/** The view is put in the outermost Ghost element, because a reply that streams can scroll the opener's row away. */
export async function openPictureView(opener: GhostElement, file: AddressedFile): Promise<void> {
  let outer = opener;
  while (isGhostElement(outer.drawnBy)) outer = outer.drawnBy;
  if (outer.renderRoot.querySelector('ghost-picture-view')) return;
  const view = Object.assign(document.createElement('ghost-picture-view'), { file });
  view.setAttribute('exportparts', 'picture-view');
  outer.renderRoot.append(view);
  await view.updateComplete;
}
