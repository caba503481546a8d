import { css } from 'lit';
import { background, border, text } from '../../shared/theme/tokens.js';

export const styles = css`
  :host(:state(bare-page)) {
    height: 100dvh;
    margin: -8px;
    font-family: system-ui, sans-serif;
  }
  .app {
    display: flex;
    height: 100%;
    max-height: inherit;
  }
  .app-content {
    display: flex;
    flex: 1;
    min-width: 0;
  }
  .app-main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .app-stage {
    position: relative;
    display: flex;
    flex: 1 1 100dvh;
    min-height: 0;
  }
  .app-stage > * {
    min-width: 0;
  }
  .app-stage > .chat {
    flex: 1;
    height: auto;
  }

  .app-bar,
  .sidebar-top {
    display: flex;
    flex: none;
    align-items: center;
    gap: 4px;
    min-height: 52px;
  }
  .app-bar {
    padding-inline: 8px;
  }
  :is(.app-bar, .sidebar-top) > .button.quiet.square {
    width: 36px;
    min-height: 36px;
  }
  :is(.show-sidebar, .hide-sidebar):dir(rtl) .icon {
    scale: -1 1;
  }
  .thread-title {
    display: flex;
    flex: 1;
    width: 0;
    padding-inline: 8px;
    font-size: 0.875em;
    font-weight: 500;
  }
  .thread-title bdi {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .sidebar {
    display: flex;
    flex: none;
    flex-direction: column;
    width: var(--ghost-sidebar-width, 260px);
    padding-inline: 8px;
    border-inline-end: 1px solid color-mix(in srgb, ${border} 60%, transparent);
    background: light-dark(
      color-mix(in srgb, ${text} 2.5%, ${background}),
      color-mix(in srgb, #000 22%, ${background})
    );
  }
  .sidebar-top {
    padding-inline-start: 10px;
  }
  .hide-sidebar.button {
    margin-inline-start: auto;
  }
  ghost-thread-list {
    flex: 1 1 0;
    height: auto;
    min-height: 0;
  }
  slot[name='sidebar-footer'] {
    display: block;
    margin-top: auto;
  }

  .drawer {
    inset-inline-end: auto;
    width: auto;
    max-width: none;
    height: auto;
    max-height: none;
    margin: 0;
    padding: 0;
    overflow: hidden;
    border: 0;
    background: ${background};
    color: inherit;
    animation: fade-in 0.16s ease-out;
  }
  .drawer::backdrop {
    background: rgb(0 0 0 / 40%);
    touch-action: none;
  }
  .drawer .sidebar {
    width: max(var(--ghost-sidebar-width, 260px), 300px);
    max-width: 85vw;
    height: 100%;
  }
  @keyframes fade-in {
    from {
      opacity: 0;
    }
  }

  @media print {
    .app,
    .app-content,
    .app-main,
    .app-stage {
      display: block;
      height: auto;
      max-height: none;
    }
    .sidebar,
    .app-bar {
      display: none;
    }
  }
`;
