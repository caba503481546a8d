// This entry has only types. Importing it also declares the plain tags for TSX.
import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { GhostTag, LowerCaseListeners, TagProps } from '../bindings/props.js';

export type { PartRenderer, PartRenderers } from './renderers.js';
export type { GhostProps } from './wrap.js';

type Attributes<Element> = DetailedHTMLProps<HTMLAttributes<Element>, Element>;

export type GhostElements = {
  [Tag in GhostTag]: TagProps<Tag, LowerCaseListeners, Attributes<HTMLElementTagNameMap[Tag]>>;
};

declare module 'react' {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- React declares its tags there
  namespace JSX {
    // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merges the tags into React's own list
    interface IntrinsicElements extends GhostElements {}
  }
}
