import type { ReactiveController, ReactiveControllerHost } from 'lit';

export interface IntakeOptions {
  /** Where files can be dropped, or `undefined` while they are not taken at all. */
  readonly target: () => HTMLElement | undefined;
  readonly take: (files: File[], folders?: File[]) => void;
}

/** Takes the files that are dropped or pasted. */
export class FileIntake implements ReactiveController {
  /** Files are being held over the target. */
  dragging = false;
  private target?: HTMLElement;

  constructor(
    private readonly host: ReactiveControllerHost & HTMLElement,
    private readonly options: IntakeOptions,
  ) {
    host.addController(this);
  }

  hostUpdated(): void {
    this.listenOn(this.host.isConnected ? this.options.target() : undefined);
  }

  hostDisconnected(): void {
    this.listenOn(undefined);
  }

  private listenOn(target: HTMLElement | undefined): void {
    if (target === this.target) return;
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
      this.target?.removeEventListener(type, this.handleDrag);
      target?.addEventListener(type, this.handleDrag);
    }
    this.target = target;
    this.dragging = false;
  }

  private readonly handleDrag = (event: DragEvent): void => {
    const { type, dataTransfer, defaultPrevented } = event;
    if (!dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    this.dragging = type === 'dragleave' ? this.target!.contains(event.relatedTarget as Node) : type !== 'drop';
    this.host.requestUpdate();
    // A drop zone inside the target, such as one in a custom renderer, comes first.
    if (type !== 'drop' || defaultPrevented) return;
    const files = Array.from(dataTransfer.files);
    const items = Array.from(dataTransfer.items).filter(({ kind }) => kind === 'file');
    this.options.take(
      files,
      files.filter((_, index) => items[index]?.webkitGetAsEntry()?.isDirectory),
    );
  };

  readonly handlePaste = (event: ClipboardEvent): void => {
    const files = Array.from(event.clipboardData?.files ?? []);
    if (!this.target || !files.length) return;
    // A spreadsheet adds a picture to the cells that were copied. A file manager or a browser adds each file's name or address.
    const lines = event.clipboardData!.getData('text/plain').split(/[\r\n]/);
    const isCells = event.clipboardData!.getData('text/html').includes('<table');
    const isAddress = (line: string) => /^(file:|(https?|blob|data):\S+$)/.test(line);
    const namesFile = (line: string) => !isCells && (isAddress(line) || files.some(({ name }) => line.endsWith(name)));
    if (lines.some((line) => line.trim() && !namesFile(line))) return;
    event.preventDefault();
    this.options.take(files);
  };
}
