// Types only. They read a page's own message type, which is the AI SDK's `UIMessage` or a `MessageTypes` map.
import type { DataPart, ToolPart } from '../../../runtime/model/parts.js';

/** What an application's messages hold, for a backend whose SDK has no such type. Ghost does not check it at run time. */
export interface MessageTypes {
  /** By tool name, each as `{ input, output }`. */
  readonly tools?: object;
  /** By the data part's name. */
  readonly data?: object;
  readonly metadata?: unknown;
}

type NameAfter<Prefix extends string, Type> = Type extends `${Prefix}${infer Name}` ? Name : never;
type FieldOf<Value, Key extends string> = Key extends keyof Value ? Value[Key] : unknown;
type Untyped = Record<string, unknown>;

/** The `{ input, output }` of each tool. */
export type ToolsOf<Message> = Message extends { readonly parts: readonly (infer Part)[] }
  ? { [Call in Extract<Part, { state: 'output-available' }> as NameAfter<'tool-', FieldOf<Call, 'type'>>]: Call }
  : Message extends { readonly tools: infer Tools }
    ? Tools
    : Untyped;

/** The content of each data part. */
export type DataOf<Message> = Message extends { readonly parts: readonly (infer Part)[] }
  ? { [Data in Part as NameAfter<'data-', FieldOf<Data, 'type'>>]: FieldOf<Data, 'data'> }
  : Message extends { readonly data: infer Data }
    ? Data
    : Untyped;

type Unfinished<Value> = Value extends object ? { readonly [Key in keyof Value]?: Unfinished<Value[Key]> } : Value;

/** A call that fails or is stopped may never have got all of its input. A running one may have an early output. */
type CallStates<Input, Output> =
  | {
      readonly state: 'input-streaming' | 'error' | 'cancelled';
      readonly input?: Unfinished<Input>;
      readonly output?: Output;
    }
  | { readonly state: 'input' | 'approval' | 'running'; readonly input: Input; readonly output?: Output }
  | { readonly state: 'output'; readonly input: Input; readonly output: Output };

/** A call of one of the message type's tools. Its `state` tells how much of `input` and `output` is there. */
export type ToolPartOf<Message, Name extends keyof ToolsOf<Message>> = unknown extends ToolsOf<Message>[Name]
  ? ToolPart
  : ToolPart & CallStates<FieldOf<ToolsOf<Message>[Name], 'input'>, FieldOf<ToolsOf<Message>[Name], 'output'>>;

export type DataPartOf<Message, Name extends keyof DataOf<Message>> = DataPart & {
  readonly data: DataOf<Message>[Name];
};

export type MetadataOf<Message> = FieldOf<Message, 'metadata'>;

/** A function whose parameter is checked as a method's is, so that one written for a message type fits an untyped property. */
export type Callback<Parameter, Result> = { method(parameter: Parameter): Result }['method'];
