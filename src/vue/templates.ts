import type { HTMLAttributes, PublicProps } from 'vue';
import type { CamelCaseListeners, GhostTag, TagProps } from '../bindings/props.js';

/** The tags as Vue's language tools see them. A template ref has the type of the element. */
export type GhostComponents = {
  [Tag in GhostTag]: new () => HTMLElementTagNameMap[Tag] & {
    $props: TagProps<Tag, CamelCaseListeners, HTMLAttributes & PublicProps & { slot?: string }>;
  };
};

declare module 'vue' {
  /** Vue's types leave out the attribute that puts an element in one of a tag's slots. */
  interface HTMLAttributes {
    slot?: string;
  }

  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merges the tags into Vue's own list
  interface GlobalComponents extends GhostComponents {}
}
