import { isRecord } from '../../runtime/equal.js';
import { refuse } from '../../runtime/error.js';
import type { ToolPart } from '../../runtime/model/parts.js';
import type { CustomView, PartContext, PartRenderer } from '../../elements/parts/message-parts/renderer.js';
import { define } from '../../elements/shared/base/define.js';
import { GhostMcpApp } from './app.js';
import type { McpAppsOptions } from './options.js';

export type { McpAppRequest, McpAppsClient, McpAppsOptions, McpAppVerdict } from './options.js';

declare global {
  interface HTMLElementTagNameMap {
    'ghost-mcp-app': GhostMcpApp;
  }
}

function resourceInMetadata({ metadata }: ToolPart): string | undefined {
  const uri = isRecord(metadata?.app) && metadata.app.resourceUri;
  return typeof uri === 'string' ? uri : undefined;
}

/** An approval that is open, on its way or denied belongs to the approval card, and no app may stand in its place. */
function isClearedToRun({ approval }: ToolPart): boolean {
  return !approval || (approval.state === 'approved' && !approval.unconfirmed);
}

const appIn = (container: HTMLElement) => container.firstElementChild as GhostMcpApp;

/** A view keeps its first `update` when the page gives a new renderer, so the newest options reach it by way of the call. */
const optionsByCall = new WeakMap<ToolPart, McpAppsOptions>();

function showCall(app: GhostMcpApp, { part, message }: PartContext<ToolPart>): GhostMcpApp {
  const isStreaming = message.status === 'streaming';
  return Object.assign(app, { options: optionsByCall.get(part), call: part, isStreaming });
}

/** A renderer of tool calls, as in `renderers = { tool: mcpApps(options) }`. A call with no app keeps its default view. */
export function mcpApps(options: McpAppsOptions): PartRenderer<ToolPart> {
  if (!options?.sandboxUrl || !options.client) refuse('invalid', 'Give mcpApps a sandboxUrl and a client.');
  define('ghost-mcp-app', GhostMcpApp);

  return ({ part: call }): CustomView<PartContext<ToolPart>> | undefined => {
    const uri = (options.resourceOf ?? resourceInMetadata)(call);
    if (!uri?.startsWith('ui://') || !isClearedToRun(call)) return undefined;
    optionsByCall.set(call, options);
    return {
      key: `${call.toolCallId} ${uri}`,
      mount(container, context) {
        const app = Object.assign(new GhostMcpApp(), { uri, stateKey: `app:${call.toolCallId}` });
        container.append(showCall(app, context));
      },
      update: (container, context) => void showCall(appIn(container), context),
      dispose: (container) => appIn(container).stop(),
    };
  };
}
