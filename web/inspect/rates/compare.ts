/** Two lists of rates or slopes, each judged by its own size. */

import type { Module } from '../../core/inspect/module.ts';
import { asColumn } from '../../core/matrix.ts';
import { digits, sentences } from '../words.ts';
import { discrepancies } from './differences.ts';
import { listOf, ratesEvidence, whereTheyDiffer } from './evidence.ts';
import type { RatesComparison, RatesReport, SlopesReport } from './types.ts';

type Side = RatesReport | SlopesReport;

const ratesIn = (side: Side) => (side.kind === 'slopes' ? side.slopes : side.rates);
const ruleIn = (side: Side) => (side.kind === 'slopes' ? undefined : side.fit?.rule);

/** All that two inputs with equal rates can differ in. */
function arrangementOf(side: Side): string {
  const faults = side.faults.map(({ finding }) => finding);
  if (side.kind === 'slopes') return JSON.stringify([side.bias?.form, faults]);
  const { amplitude = 1, columns } = side.cache ?? {};
  return JSON.stringify([
    side.pairing,
    digits(amplitude, 3),
    columns,
    faults,
    side.placement?.ids?.data.join(),
  ]);
}

/** Undefined for caches and biases with equal rates, which can still differ in their arrangement. */
export function compareRates(module: Module, a: Side, b: Side): RatesComparison | undefined {
  const common = { kind: 'comparison', sides: [a, b] as [Side, Side], faults: [], undecided: [] };
  const report = (rest: Omit<RatesComparison, keyof typeof common>): RatesComparison => ({
    ...common,
    kind: 'comparison',
    agrees: rest.relation === 'same',
    ...rest,
  });
  const [own, other] = [ratesIn(a), ratesIn(b)];
  if (!own || !other) {
    const description = ['The two cannot be the same rates: at least one was never filled.'];
    return report({ relation: 'different', description, differences: [], evidence: undefined });
  }

  const evidence = ratesEvidence(module, ['The first', own], ['The second', other]);
  const areSlopes = a.kind === 'slopes' && b.kind === 'slopes';
  if (areSlopes) evidence.of = 'slopes';
  const { differing } = evidence;
  const [count, otherCount] = [own.values.length, other.values.length];
  const largestGap =
    count === otherCount
      ? module.largestGap(asColumn(own.values), asColumn(other.values))
      : undefined;
  if (!differing.length && count === otherCount) {
    const isSameKind = !a.misses === !b.misses;
    const isAlike = !isSameKind || arrangementOf(a) === arrangementOf(b);
    const areTables =
      isSameKind && [a, b].every((side) => side.input.kind === 'table' && !('parts' in side));
    if (areTables && (a.misses || !isAlike)) return undefined;
    if (!isAlike) {
      const description = [
        'The two differ, though their rates or slopes are the same. Each is described by itself.',
      ];
      return report({ relation: 'different', description, differences: [], evidence });
    }
    const description = [
      areSlopes
        ? 'The slopes are the same, each to within its own rounding.'
        : 'The rates are the same, each to within its own rounding.',
    ];
    return report({ relation: 'same', description, differences: [], evidence, largestGap });
  }

  const expected = ruleIn(b);
  const found = expected && module.nearestRule(own, expected);
  const wrong = found
    ? discrepancies(module, found, expected, (value) => `the second has ${value}`)
    : [];
  const description = areSlopes
    ? sentences(
        'The slopes differ.',
        differing.length > 0 && `The heads that differ are ${listOf(differing)}.`,
        count !== otherCount && `The first has ${count} heads, and the second ${otherCount}.`,
      )
    : sentences(
        'The rates differ. The first is judged by the second.',
        ...wrong.map(({ fault }) => fault.finding),
        !wrong.length &&
          !a.faults.length &&
          !b.faults.length &&
          'No setting or known slip explains the difference.',
        ...whereTheyDiffer(module, own, other),
        count !== otherCount && `The first has ${count} rates, and the second ${otherCount}.`,
      );
  const differences = wrong.map(({ fault, ...difference }) => difference);
  return report({ relation: 'different', description, differences, evidence, largestGap });
}
