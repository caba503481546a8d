// An app cannot read the page's design tokens, so a hidden element resolves them, and its transitions tell of a change.
import type { McpUiHostContext, McpUiStyles } from '@modelcontextprotocol/ext-apps/app-bridge';
import { css } from 'lit';
import {
  background,
  border,
  danger,
  link,
  muted,
  radius,
  success,
  surface,
  text,
} from '../../elements/shared/theme/tokens.js';

export const themeStyles = css`
  .theme {
    position: absolute;
    visibility: hidden;
    border-color: ${border} ${danger} ${success} ${link};
    border-radius: ${radius};
    outline-color: ${muted};
    background-color: ${background};
    color: ${text};
    caret-color: light-dark(#fff, #000);
    text-decoration-color: ${surface};
    transition: all 1ms !important;
  }
`;

export function readTheme(element: Element): McpUiHostContext {
  const style = getComputedStyle(element);
  const variables: Partial<McpUiStyles> = {
    '--color-background-primary': style.backgroundColor,
    '--color-background-secondary': style.textDecorationColor,
    '--color-text-primary': style.color,
    '--color-text-secondary': style.outlineColor,
    '--color-text-danger': style.borderRightColor,
    '--color-text-success': style.borderBottomColor,
    '--color-text-info': style.borderLeftColor,
    '--color-border-primary': style.borderTopColor,
    '--border-radius-lg': style.borderTopLeftRadius,
    '--font-sans': style.fontFamily,
  };
  return {
    theme: style.caretColor === 'rgb(0, 0, 0)' ? 'dark' : 'light',
    styles: { variables: variables as McpUiStyles },
  };
}
