import type { McpUiDisplayMode, McpUiHostContext } from '@modelcontextprotocol/ext-apps/app-bridge';
import { html, nothing, type PropertyValues } from 'lit';
import { property, state } from 'lit/decorators.js';
import { freshParts } from '../../elements/chat/thread/controls/fresh-parts.js';
import { FocusKeeper } from '../../elements/parts/request/focus-keeper.js';
import '../../elements/parts/tool/define.js';
import { revealStyles } from '../../elements/parts/value/reveal.js';
import { emit } from '../../elements/shared/base/events.js';
import { commonStyles, GhostElement } from '../../elements/shared/base/ghost-element.js';
import { CommandController, type CommandState } from '../../elements/shared/controllers/commands.js';
import { ChatRuntimeController, selectCommands } from '../../elements/shared/controllers/runtime-controller.js';
import { ViewStateController } from '../../elements/shared/controllers/view-state.js';
import { mcpAppStrings } from '../../elements/shared/i18n/mcp-app-strings.js';
import { addEnglish } from '../../elements/shared/i18n/registry.js';
import { lazy } from '../../elements/shared/lazy/lazy.js';
import { button } from '../../elements/shared/templates/button.js';
import { failureNotice } from '../../elements/shared/templates/notice.js';
import { isBusy } from '../../runtime/adapter/capabilities.js';
import { refuse } from '../../runtime/error.js';
import type { ToolPart } from '../../runtime/model/parts.js';
import { AppFrame } from './frame.js';
import type { McpAppRequest, McpAppsOptions } from './options.js';
import { defaultVerdict, Permissions } from './permissions.js';
import { renderQuestion } from './question.js';
import { readApp } from './server.js';
import type { Session, SessionHost } from './session.js';
import { styles } from './styles.js';
import { readTheme, themeStyles } from './theme.js';
import { asksReader, isAnotherCall, takeIsLive } from './turn.js';

/** A sandbox page that is missing or blocked gives no error, only silence. */
const SANDBOX_WAIT_MS = 15_000;
/** The real page answers before it has loaded, but the answer may be delivered after that. */
const LOADED_WAIT_MS = 3000;

const lazySession = lazy(() => import('./session.js'), 'Session');

addEnglish(mcpAppStrings);

/** One start of the app. `ending` aborts when it stops, and from then on the app is refused everything. */
interface Run {
  readonly ending: AbortController;
  readonly threadId?: string;
  frame?: AppFrame;
  session?: Session;
  sandboxTimer?: ReturnType<typeof setTimeout>;
  ended?: Promise<void>;
}

/** A tool call with its MCP App. `mcpApps` makes it. */
export class GhostMcpApp extends GhostElement implements SessionHost {
  static override styles = [commonStyles, revealStyles, themeStyles, styles];

  options!: McpAppsOptions;
  uri!: string;
  /** The message of the call is being written. */
  isStreaming = false;
  @property({ attribute: false }) call!: ToolPart;

  @state() private run?: Run;
  @state() private hasFailed = false;

  private readonly runtime = new ChatRuntimeController(this, (snapshot) => ({
    ...selectCommands(snapshot),
    // An app must not hide an approval or a question.
    mustMakeWay: this.fillsScreen && asksReader(snapshot),
  }));
  private readonly commands = new CommandController(this, () => this.runtime.value);
  private readonly viewState = new ViewStateController<CommandState>(this);
  private readonly permissions = new Permissions(this);

  constructor() {
    super();
    new FocusKeeper(this, ['.deny', 'iframe', '.open']);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // When the call is next drawn, it is history.
    freshParts.delete(this.call);
    void this.stop();
  }

  private get fillsScreen(): boolean {
    return this.run?.frame?.mode === 'fullscreen';
  }

  get isRunning(): boolean {
    return !!this.runtime.value && isBusy(this.runtime.value.controller.status);
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (this.runtime.value?.mustMakeWay) this.run?.frame?.setMode('inline');
    if (changed.has('call')) void this.followCall(changed.get('call'));
    this.run?.session?.update();
  }

  /** A call that is history waits for a click. An app that is open on one call is never told of another. */
  private async followCall(before: ToolPart | undefined): Promise<void> {
    const isLive = takeIsLive(this.call, this.runtime.store?.getSnapshot()) || this.isStreaming;
    if (before && !isAnotherCall(before, this.call)) return;
    if (before) await this.stop();
    if (isLive && this.isConnected && !this.run) await this.start();
  }

  private async start(): Promise<void> {
    const run: Run = { ending: new AbortController(), threadId: this.runtime.value?.identity.threadId };
    const { client: given, sandboxUrl } = this.options;
    this.run = run;
    this.hasFailed = false;
    try {
      const client = typeof given === 'function' ? await given(this.call) : given;
      // A page that gives new options on each render may have a new token in its client.
      const latestClient = () => (typeof this.options.client === 'function' ? client : this.options.client);
      const [resource] = await Promise.all([readApp(client, this.uri), lazySession.load()]);
      if (run.ending.signal.aborted) return;
      if (!lazySession.value) throw lazySession.error;
      run.frame = new AppFrame(this, sandboxUrl, () => !!this.permissions.question);
      run.frame.element.classList.toggle('borderless', resource.meta?.prefersBorder === false);
      this.requestUpdate();
      this.performUpdate();
      run.session = new lazySession.value.Session(this, latestClient, resource);
      this.awaitSandbox(run, run.frame);
      await run.session.connect(run.frame.element.contentWindow!);
    } catch (error) {
      if (!run.ending.signal.aborted) this.fail(error);
    }
  }

  private awaitSandbox(run: Run, { element }: AppFrame): void {
    const silence = new Error(`The sandbox page at ${element.src} did not answer. Serve it with no content policy.`);
    const failAfter = (delay: number) => {
      clearTimeout(run.sandboxTimer);
      if (!run.ending.signal.aborted && element.matches('.waiting'))
        run.sandboxTimer = setTimeout(() => this.fail(silence), delay);
    };
    element.classList.add('waiting');
    element.addEventListener('load', () => failAfter(LOADED_WAIT_MS));
    failAfter(SANDBOX_WAIT_MS);
  }

  private fail(error: unknown): void {
    emit(this, 'ghost-error', { error });
    this.hasFailed = true;
    void this.stop();
  }

  /** Tells the app to finish, and then removes its frame. */
  stop(): Promise<void> {
    const { run } = this;
    return run ? (run.ended ??= this.end(run)) : Promise.resolve();
  }

  private async end(run: Run): Promise<void> {
    run.ending.abort();
    clearTimeout(run.sandboxTimer);
    this.permissions.reset();
    run.frame?.dispose();
    await run.session?.end();
    this.run = undefined;
  }

  sandboxReady(): void {
    clearTimeout(this.run?.sandboxTimer);
    this.run?.frame?.element.classList.remove('waiting');
  }

  context(): McpUiHostContext {
    return {
      ...readTheme(this.renderRoot.querySelector('.theme')!),
      ...this.run?.frame?.context,
      locale: this.localizer.lang,
      timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
      platform: 'web',
    };
  }

  resize(height: number): void {
    this.run?.frame?.resize(height);
  }

  requestMode(mode: McpUiDisplayMode | undefined): McpUiDisplayMode {
    const { frame, ending } = this.run!;
    const mayFill = frame!.isInUse && !ending.signal.aborted && !asksReader(this.runtime.store?.getSnapshot());
    if (mode === 'inline' || (mode === 'fullscreen' && mayFill)) frame!.setMode(mode);
    return frame!.mode;
  }

  async permit<Result>(request: McpAppRequest, signal: AbortSignal, act: () => Result): Promise<Awaited<Result>> {
    const { run } = this;
    const assertCurrent = () => {
      const threadId = this.runtime.store?.getSnapshot().identity.threadId;
      const isCurrent = run && !run.ending.signal.aborted && !signal.aborted && threadId === run.threadId;
      if (!isCurrent) refuse('stale', 'The app or its conversation has been closed.');
    };
    assertCurrent();
    const verdict = (await this.options.policy?.(request, this.call)) ?? defaultVerdict(request);
    assertCurrent();
    const isAllowed = verdict === 'allow' || (verdict === 'ask' && (await this.permissions.ask(request, signal)));
    assertCurrent();
    if (!isAllowed) refuse('unavailable', 'The request was denied.');
    return await act();
  }

  async send(text: string): Promise<boolean> {
    let isSent = false;
    const onStart = () => (isSent = true);
    const onFailure = () => void (isSent = false);
    await this.commands.run(
      'ghost-send',
      { text, attachments: [] },
      { state: this.viewState.state, onStart, onFailure },
    );
    return isSent;
  }

  private renderApp() {
    const { run, call, localizer } = this;
    const below = [renderQuestion(this.permissions, localizer), failureNotice(this.viewState.state.value.failure)];
    if (run?.frame) return run.frame.render(this.t('appTitle', { tool: call.toolName }), below);
    // The button stays while the app loads, so that it keeps the focus.
    const label = this.t(run ? 'appOpening' : 'appOpen');
    return [
      button({ label, classes: 'open', disabled: !!run, onClick: () => void this.start() }),
      this.hasFailed ? failureNotice(this.t('appFailed')) : nothing,
    ];
  }

  override render() {
    return html`
      <span class="theme" @transitionend=${() => this.requestUpdate()}></span>
      <ghost-tool .tool=${this.call}></ghost-tool>
      ${this.renderApp()}
    `;
  }
}
