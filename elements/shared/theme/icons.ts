import { html, type TemplateResult } from 'lit';

// One line icon is one path on a 24 by 24 grid.

export const CIRCLE = 'M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18z';

export const ALERT = `${CIRCLE}M12 7.5v5.5M12 16.4v.1`;
export const ARROW_DOWN = 'M12 5v14M6 13l6 6 6-6';
export const ARROW_UP = 'M12 19V5M6 11l6-6 6 6';
export const BUBBLE =
  'M12 4c5 0 9 3.4 9 7.7s-4 7.7-9 7.7q-1.4 0-2.7-.3L4.5 21l.9-3.9C3.9 15.7 3 13.8 3 11.7C3 7.4 7 4 12 4z';
export const CHECK = 'M5 12.5l4.5 4.5L19 7';
export const CHEVRON = 'M9.5 6l6 6-6 6';
export const CLOSE = 'M6 6l12 12M18 6L6 18';
export const COPY =
  'M11 8h7a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7a3 3 0 0 1-3-3v-7a3 3 0 0 1 3-3zM16 5a2 2 0 0 0-2-2H6a3 3 0 0 0-3 3v8a2 2 0 0 0 2 2';
export const EDIT = 'M4 20l1-4.5L16 4.5a2.47 2.47 0 0 1 3.5 3.5l-11 11zM14 6.5l3.5 3.5';
export const IMAGE = 'M6 4h12a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM3 16l5-5 9 9M15.5 9v.1';
export const OFFLINE =
  'M3 3l18 18M12 19v.1M8.5 15.5a5 5 0 0 1 6-.8M5 12a10 10 0 0 1 4.5-2.6M19 12a10 10 0 0 0-3.5-2.3M2 8.5a15 15 0 0 1 3.5-2.3M22 8.5A15 15 0 0 0 11 4.6';
export const PLUS = 'M12 5v14M5 12h14';
export const RETRY = 'M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 4v4.5h-4.5';
export const STOP =
  'M8.5 7h7A1.5 1.5 0 0 1 17 8.5v7a1.5 1.5 0 0 1-1.5 1.5h-7A1.5 1.5 0 0 1 7 15.5v-7A1.5 1.5 0 0 1 8.5 7z';
export const THUMB = 'M7.5 11L12 3c3 0 3 3 2 6.5h4.5c1.6 0 2.6 1.3 2.2 2.8l-1.5 6C18.9 19.4 18 20 17 20H7.5zM4 11v9';

export function icon(path: string, className = ''): TemplateResult {
  return html`<svg class="icon ${className}" viewBox="0 0 24 24" aria-hidden="true"><path d=${path}></path></svg>`;
}
