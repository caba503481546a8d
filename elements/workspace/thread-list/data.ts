export interface ThreadSummary {
  readonly id: string;
  readonly title?: string;
}

export interface ThreadListData {
  readonly threads?: readonly ThreadSummary[];
  readonly selected?: string;
  readonly controls?: string;
}
