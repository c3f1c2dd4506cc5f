import type * as wasm from '#wasm/inspect.js';
import type { Checked, Plumbing } from '../module.ts';

/** Embind types a string as everything that it accepts for one, but only ever returns a string. */
type Returned<T> = ArrayBuffer extends T ? string : Fields<T>;
type Fields<T> = T extends Float64Array | wasm.Opening ? T : { [K in keyof T]: Returned<T[K]> };
type Call<F> = F extends (...args: infer A) => infer R ? (...args: A) => Returned<R> : never;

/** The functions of cpp/bindings/inspect, each documented in its C++ header. */
export type Module = Checked & {
  [K in Exclude<keyof wasm.MainModule, Plumbing>]: Call<wasm.MainModule[K]>;
};

export type Comparison = Returned<wasm.Comparison>;
export type Config = Returned<wasm.Config>;
export type Conversion = Returned<wasm.Conversion>;
export type Finding = Returned<wasm.Finding>;
export type Pairing = Parameters<Module['markRotation']>[3];
export type Heads = Returned<wasm.Heads>;
export type TableReading = Returned<wasm.TableReading>;
export type Tensor = Returned<wasm.Tensor>;
export type Undecided = Returned<wasm.Undecided>;
export type RopeConfig = Returned<wasm.RopeConfig>;
export type { Convention, Sinusoid, Spectrum, Table } from '#wasm/inspect.js';

/** A finding in words. */
export interface Fault {
  id: string;
  /** What the numbers show. */
  finding: string;
  /** The mistake that most often causes it. */
  slip: string;
  fix: string;
}
