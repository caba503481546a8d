import type { HTMLAttributes } from 'svelte/elements';
import type { GhostAttributes } from '../bindings/elements.js';
import type { GhostTag, LowerCaseListeners, TagProps } from '../bindings/props.js';

/** The tags as Svelte's language tools see them. */
export type GhostElements = {
  [Tag in GhostTag]: TagProps<Tag, LowerCaseListeners, HTMLAttributes<HTMLElementTagNameMap[Tag]>> &
    GhostAttributes[Tag];
};

declare module 'svelte/elements' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merges the tags into Svelte's own list
  interface SvelteHTMLElements extends GhostElements {}
}
