import { css } from 'lit';

// Each design token is read where it is used, with its default beside it. A page can then set one on any
// ancestor, and no element has custom properties of its own to recompute.

export const text = css`var(--ghost-text, light-dark(#17171a, #ececee))`;
export const background = css`var(--ghost-background, light-dark(#fff, #1b1b1d))`;
export const accent = css`var(--ghost-accent, ${text})`;
export const onAccent = css`var(--ghost-on-accent, ${background})`;
export const link = css`var(--ghost-link, light-dark(#1d5bd1, #8db4ff))`;
export const danger = css`var(--ghost-danger, light-dark(#b8261b, #ff9189))`;
export const success = css`var(--ghost-success, light-dark(#17753a, #6fd392))`;

export const muted = css`var(--ghost-muted, color-mix(in srgb, ${text} 68%, ${background}))`;
const tint = (percent: number) => css`color-mix(in srgb, ${text} ${percent}%, ${background})`;

export const surface = css`var(--ghost-surface, light-dark(${tint(5)}, ${tint(8)}))`;
export const hover = css`color-mix(in srgb, ${text} 8%, transparent)`;
export const border = css`var(--ghost-border, light-dark(${tint(13)}, ${tint(17)}))`;

export const radius = css`var(--ghost-radius, 12px)`;
export const mono = css`var(--ghost-font-mono, ui-monospace, SFMono-Regular, Menlo, Consolas, monospace)`;
/** The column grows with a larger root font, but a page's `font-size: 62.5%` does not shrink it. */
export const columnWidth = css`var(--ghost-column-width, max(46rem, 736px))`;
