// Loaded when the first app starts, because it brings the SDK.
import {
  AppBridge,
  getViewDisplayModes,
  PostMessageTransport,
  type McpUiDisplayMode,
  type McpUiHostContext,
} from '@modelcontextprotocol/ext-apps/app-bridge';
import { refuse } from '../../runtime/error.js';
import type { ToolPart } from '../../runtime/model/parts.js';
import { CallReporter } from './call-reporter.js';
import type { McpAppRequest, McpAppsClient } from './options.js';
import { isForApps, readContents, type AppResource } from './server.js';

const HOST = { name: 'Ghost UI', version: '1' };
const CAPABILITIES = { openLinks: {}, serverTools: {}, serverResources: {}, message: { text: {} } };
/** How long an app may take to finish its work before its frame is removed. */
const TEARDOWN_MS = 1000;

/** What a session needs of the element that shows it. */
export interface SessionHost {
  readonly call: ToolPart;
  /** The conversation has a run. */
  readonly isRunning: boolean;
  context(): McpUiHostContext;
  /** Runs `act` if the policy or the reader allows the request, and otherwise rejects. */
  permit<Result>(request: McpAppRequest, signal: AbortSignal, act: () => Result): Promise<Awaited<Result>>;
  send(text: string): Promise<boolean>;
  resize(height: number): void;
  /** Returns the mode that holds afterwards. */
  requestMode(mode: McpUiDisplayMode | undefined): McpUiDisplayMode;
  sandboxReady(): void;
  stop(): Promise<void>;
}

type ResultOf<Name extends 'oncalltool' | 'onreadresource'> = Awaited<ReturnType<NonNullable<AppBridge[Name]>>>;

/** One run of an app: the conversation with its frame, through the SDK's bridge. */
export class Session {
  private readonly bridge: AppBridge;
  /** It is made once the app has initialized, since nothing may be sent to the app before that. */
  private reporter?: CallReporter;

  constructor(
    private readonly host: SessionHost,
    client: () => McpAppsClient,
    { html, meta }: AppResource,
  ) {
    const bridge = (this.bridge = new AppBridge(null, HOST, CAPABILITIES, { hostContext: host.context() }));
    const reachesNetwork = Object.values(meta?.csp ?? {}).some((domains) => (domains as string[])?.length);
    bridge.addEventListener('sandboxready', () => {
      host.sandboxReady();
      void bridge.sendSandboxResourceReady({ html, csp: meta?.csp });
    });
    bridge.addEventListener('initialized', () => {
      this.reporter = new CallReporter(bridge, reachesNetwork);
      this.update();
    });
    bridge.addEventListener('sizechange', ({ height }) => height !== undefined && host.resize(height));
    bridge.addEventListener('requestteardown', () => void host.stop());
    bridge.onrequestdisplaymode = ({ mode }) => {
      const isDeclared = getViewDisplayModes(meta, bridge.getAppCapabilities())?.includes(mode) ?? true;
      return Promise.resolve({ mode: host.requestMode(isDeclared ? mode : undefined) });
    };
    this.handleRequests(client);
  }

  private handleRequests(client: () => McpAppsClient): void {
    const { bridge, host } = this;
    bridge.oncalltool = async ({ name, arguments: input }, { mcpReq }) => {
      if (!(await isForApps(client(), name))) refuse('unsupported', `The server has no tool ${name} for apps.`);
      const call = () => client().callTool({ name, arguments: input }) as Promise<ResultOf<'oncalltool'>>;
      return host.permit({ type: 'tool', name, arguments: input }, mcpReq.signal, call);
    };
    bridge.onreadresource = async ({ uri }, { mcpReq }) => {
      const contents = await host.permit({ type: 'resource', uri }, mcpReq.signal, () => readContents(client(), uri));
      return { contents } as ResultOf<'onreadresource'>;
    };
    bridge.onopenlink = async (link, { mcpReq }) => {
      // The reader is shown the address as the browser will read it.
      const { href: url, protocol } = new URL(link.url);
      if (!/^(https?|mailto):$/.test(protocol)) refuse('invalid', 'Only a web or mail address can be opened.');
      await host.permit({ type: 'link', url }, mcpReq.signal, () => void open(url, '_blank', 'noopener,noreferrer'));
      return {};
    };
    bridge.onmessage = async ({ content }, { mcpReq }) => {
      const texts = content.map((block) => (block.type === 'text' ? block.text : refuse('invalid', 'Send only text.')));
      const text = texts.join('\n\n');
      return { isError: !(await host.permit({ type: 'message', text }, mcpReq.signal, () => host.send(text))) };
    };
  }

  connect(frame: Window): Promise<void> {
    return this.bridge.connect(new PostMessageTransport(frame, frame));
  }

  /** Tells the app whatever has changed in its call or its surroundings. */
  update(): void {
    if (!this.reporter) return;
    this.bridge.setHostContext(this.host.context());
    this.reporter.report(this.host.call, this.host.isRunning);
  }

  async end(): Promise<void> {
    const hasInitialized = !!this.reporter;
    this.reporter = undefined;
    // An app that fails to answer is closed all the same.
    if (hasInitialized) await this.bridge.teardownResource({}, { timeout: TEARDOWN_MS }).catch(() => {});
    await this.bridge.close();
  }
}
