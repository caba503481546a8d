import type { GhostEventMap } from '../../elements/shared/base/events.js';
import type { GhostProperties } from './elements.js';

export type GhostTag = keyof GhostProperties;

type PascalCase<Name extends string> = Name extends `${infer Head}-${infer Rest}`
  ? `${Capitalize<Head>}${PascalCase<Rest>}`
  : Capitalize<Name>;

// Every event bubbles, so any tag may listen for any of them.

/** `onGhostSend` and the like. */
export type CamelCaseListeners = {
  [Name in keyof GhostEventMap as `on${PascalCase<Name>}`]?: (event: GhostEventMap[Name]) => void;
};

/** `onghost-send` and the like. */
export type LowerCaseListeners = {
  [Name in keyof GhostEventMap as `on${Name}`]?: (event: GhostEventMap[Name]) => void;
};

/** A tag's own properties, its listeners, and the framework's attributes for any element. */
export type TagProps<Tag extends GhostTag, Listeners, Common> = Partial<GhostProperties[Tag]> &
  Listeners &
  Omit<Common, keyof GhostProperties[Tag]>;
