/** The English strings around an MCP App. */
export const mcpAppStrings = {
  appTitle: 'App of {tool}',
  appOpen: 'Open app',
  appOpening: 'Opening app…',
  appFailed: 'The app could not be opened.',
  appLeaveFullscreen: 'Leave full screen',
  appAsksTool: 'The app wants to run {tool}.',
  appAsksResource: 'The app wants to read this.',
  appAsksLink: 'The app wants to open this link.',
  appAsksMessage: 'The app wants to send this message as you.',
  appAllow: 'Allow',
  appAllowAlways: 'Allow while open',
  appDeny: 'Don’t allow',
};
