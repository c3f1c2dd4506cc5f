/** What an input is for, where its numbers cannot tell. */

import { refuse } from '../core/conform.ts';
import type { Content } from '../core/inspect/input/content.ts';
import type { Config } from '../core/inspect/module.ts';
import { namesOf, type Role, roleNamed, roles, wordsOf } from '../core/inspect/names.ts';
import type { Matrix } from '../core/matrix.ts';
import type { Numbers } from './rates/types.ts';

export type Cast = { [R in Role]?: Numbers | undefined } & { others: Content[] };

const mostIds = 2 ** 20;

export const shapeOfInput = ({ shape, table: { values } }: Numbers): number[] =>
  shape ?? [values.rows, values.cols];

export const holdsWholeNumbers = ({ table }: Numbers): boolean =>
  table.values.data.subarray(0, 2 ** 16).every(Number.isInteger);

/** A name gives a role only beside the inputs that the role needs. */
function roleByName(input: Content, all: Content[]): Role | undefined {
  const has = (role: Role): boolean =>
    all.some((each) => (each.role ?? roleNamed(each.name)) === role);
  const role = roleNamed(input.name);
  const hasRival = all.some(
    (each) => each !== input && (each.role ?? roleNamed(each.name)) === role,
  );
  if (!role || input.kind === 'config' || hasRival) return undefined;
  if (role === 'positions') return holdsWholeNumbers(input) ? role : undefined;
  return (role === 'mask' ? has('positions') : has('before') && has('after')) ? role : undefined;
}

export function cast(inputs: Content[]): Cast {
  const befores = inputs.filter(({ name, role }) => !role && roleNamed(name) === 'before');
  // Two dumps with the same names are compared name by name.
  if (new Set(befores.map(({ name }) => String(wordsOf(name).filter(Boolean)))).size > 1) {
    throw new Error(
      `${namesOf(befores)} are of several rotations. Bring one at a time, or choose its arrays with --tensor`,
    );
  }
  const parts: Cast = { others: [] };
  for (const input of inputs) {
    const role = input.role ?? roleByName(input, inputs);
    if (role !== undefined && !roles.includes(role)) {
      refuse(`a role must be one of ${roles.join(', ')}`, role);
    }
    const taken = role && parts[role];
    if (taken) throw new Error(`${namesOf([taken, input])} both have the role "${role}"`);
    if (!role) parts.others.push(input);
    else if (input.kind === 'config' || ('imaginary' in input && input.imaginary)) {
      throw new Error(`${namesOf([input])} has the role "${role}", and holds no real numbers`);
    } else parts[role] = input;
  }
  if ((parts.before || parts.after || parts.expected) && !(parts.before && parts.after)) {
    throw new Error('a rotation needs both the array before it and the array after it');
  }
  if (parts.mask && !parts.positions) throw new Error('a mask needs its position IDs');
  if ((parts.positions?.table.values.data.length ?? 0) > mostIds) {
    throw new Error('the position IDs are past the limit of 2^20');
  }
  return parts;
}

/** How many axes the IDs have: M-RoPE's stand one after another along the array's first axis. */
export function axesOf(ids: Numbers, config: Config | undefined): number {
  const [first, ...others] = shapeOfInput(ids);
  return others.length && first === config?.rope?.sections.length ? (first as number) : 1;
}

/** tokens × axes */
export function idsOf({ table: { values } }: Numbers, axes: number): Matrix {
  const rows = values.data.length / axes;
  const data = values.data.map(
    (_, i) => values.data[(i % axes) * rows + Math.floor(i / axes)] ?? 0,
  );
  return { rows, cols: axes, data };
}

/** The IDs of a cache. With as many of them as it has rows, they have one axis. */
export const idsForRows = (ids: Numbers, rows: number, config: Config | undefined): Matrix =>
  idsOf(ids, ids.table.values.data.length === rows ? 1 : axesOf(ids, config));

export const noIds: Matrix = { rows: 0, cols: 0, data: new Float64Array() };
