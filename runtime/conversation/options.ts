import type { ProjectionOptions } from '../adapter/draft.js';
import type { ChatAdapterOptions } from '../model/snapshot.js';
import type { StorageOptions } from '../threads/storage.js';
import { notSent } from './delivery.js';
import type { BrowserTools } from './tools.js';

export type Fields = Readonly<Record<string, unknown>>;

export interface BodyContext {
  /** The ID that the backend knows the thread by, or the page's own until a server has named it. */
  readonly threadId: string;
  /** The `fields` of the reader's latest message, retry or edit. */
  readonly fields: Fields;
}

/** What every `create…Runtime` takes. One runtime serves one thread at one revision. */
export interface RuntimeOptions<Native = unknown>
  extends ProjectionOptions<Native>, Omit<ChatAdapterOptions, 'identity'>, StorageOptions {
  /** Raise it for each runtime that replaces another. The default is 0. */
  readonly revision?: number;
  /** The backend's ID for the thread. */
  readonly threadId?: string;
  /** The ID for a thread that lives in the page and has no `threadId`. The default is a random one. */
  readonly newThreadId?: string;
  /** The thread's ID in the page, which drafts and view state belong to. The default is `threadId`, or a random one. */
  readonly key?: string;
  /** More fields for each request. The reader's `fields` replace those of an object, and a function's replace the reader's. */
  readonly body?: object | ((context: BodyContext) => object | Promise<object>);
  /** Sends attachments that have no `url` inside the message, byte for byte. Without this or `attachments`, they are refused. */
  readonly inlineFiles?: boolean;
}

/** For a backend whose thread lives in the page. */
export interface PageOptions<Native, Saved> extends RuntimeOptions<Native> {
  /** What `save` returned for this thread. The default `threadId` is the one in it. */
  readonly saved?: Saved | null;
  /** Tools that run in the browser, by name. */
  readonly tools?: BrowserTools;
  /** How often the model is given browser tools' results before the reader must act again. The default is 20. */
  readonly maxToolSteps?: number;
}

/** For a backend that keeps the thread on its server. Without a `threadId`, the server starts a thread on the first send. */
export interface ServerOptions<Native> extends RuntimeOptions<Native> {
  /** Receives the ID that the server gave a new thread. */
  readonly onThreadId?: (threadId: string) => void;
}

/** Joins the `body` option with those of the reader's fields that `takesField` lets through. */
export async function resolveBody(
  { body }: RuntimeOptions<never>,
  context: BodyContext,
  takesField: (name: string) => boolean = () => true,
): Promise<object | undefined> {
  const taken = Object.entries(context.fields).filter(([name]) => takesField(name));
  const fields = taken.length ? Object.fromEntries(taken) : undefined;
  if (typeof body !== 'function') return fields ? { ...body, ...fields } : body;
  try {
    const given = await (body as (context: BodyContext) => object | Promise<object>)(context);
    return fields ? { ...fields, ...given } : given;
  } catch (error) {
    throw notSent(error);
  }
}
