import { describe, expect, test } from 'vitest';
import { referenceBytes } from '../support.ts';
import { inspector, python } from './support.ts';

const check = (text, base) =>
  inspector.checkExercise(text, { positions: 4, d: 6, convention: { base } });

/** What a program prints for each base and number of decimals, given the angle of cell (p, j). */
const printouts = (programs) =>
  python(
    `
p, j, d = np.arange(4)[:, None], np.arange(6), 6
i = j // 2
wave = lambda angle: np.where(j % 2, np.cos(angle), np.sin(angle))
print(json.dumps([
    [[b, '\\n'.join(' '.join(f'{x:.{k}f}' for x in row) for row in table)]
     for b in (500, 1000, 2000, 5000, 10000) for table in [eval(program, globals(), {'b': b})]
     for k in (2, 3, 4, 8)]
    for program in given]))`,
    programs,
  );

const firstWrongCell = /first wrong cell is in row (\d), column (\d).* should be (\S+)\.$/;

describe('a wrong table is blamed on its own slips, or on none', () => {
  const slips = [
    ['wave(p / b ** (2*i/d)).T', ['along the columns']],
    ['wave(p / b ** (2*i/d))[:, [0, 2, 4, 1, 3, 5]]', ['layout is concatenated']],
    ['wave(p / b ** (2*i/d))[:, j ^ 1]', ['cosines come first']],
    ['wave((p + 1) / b ** (2*i/d))', ['began at position 1']],
    ['wave(p / b ** (2*i/d)) * (p > 0)', ['all zeros']],
    ['wave(p / b ** (j/d))', ['its own index']],
    ['wave(p / b ** (4*i/d))', ['doubled again']],
    ['wave(p / b ** (2*j/d))', ['its own index', 'doubled again']],
    ['wave(p / b ** (i/d))', ['half of the right one']],
    ['wave(p / b ** (2*i//d))', ['Integer division']],
    ['wave(p * b ** (2*i/d))', ['frequencies rise']],
    ['wave(p / b ** (i/(d/2 - 1)))', ['i/(d/2 − 1)']],
    ['wave(np.radians(p / b ** (2*i/d)))', ['as degrees']],
    ['wave(p / (b/10) ** (2*i/d))', ['ten times too small']],
    ['wave((p + 1) / b ** (2*(i + 1)/d))', ['began at position 1', 'pairs from i = 1']],
  ];
  const printed = printouts(slips.map(([program]) => program));

  test.each(slips.map((slip, index) => [...slip, printed[index]]))('%s', (_, causes, tables) => {
    for (const [base, text] of tables) {
      const { correct, hints } = check(text, base);
      expect(correct).toBe(false);
      // Two decimals can leave two explanations, and then neither is given.
      if (/\.\d\d\s/.test(text) && firstWrongCell.test(hints[0])) continue;
      expect(hints, `base ${base}\n${text}`).toEqual(causes.map((c) => expect.stringContaining(c)));
    }
  });

  const unknown = [
    ['wave((p/b) ** (2*i/d))', 0, 0],
    ['wave(p/b**2*i/d)', 1, 0],
    ['np.sin(p / b ** (2*i/d))', 0, 1],
  ];
  const unexplained = printouts(unknown.map(([program]) => program));

  test.each(unknown.map((each, index) => [...each, unexplained[index]]))(
    '%s is first wrong in row %i, column %i',
    (_, row, col, tables) => {
      for (const [base, text] of tables) {
        const { hints, report } = check(text, base);
        expect(hints).toEqual([expect.stringMatching(firstWrongCell)]);
        const [, ...found] = hints[0].match(firstWrongCell).map(Number);
        const right = (col % 2 ? Math.cos : Math.sin)(row);
        expect(found).toEqual([row, col, expect.closeTo(right, 6)]);
        expect(report.faults.map(({ id }) => id)).not.toContain('low-precision-angles');
      }
    },
  );

  test('the paper’s base, where another was asked for', () => {
    const [tables] = printouts(['wave(p / 10000 ** (2*i/d))']);
    for (const [base, text] of tables) {
      const hints = base === 10000 ? [] : [`Your base is 10000; it should be ${base}.`];
      expect(check(text, base).hints, text).toEqual(hints);
    }
  });
});

describe('a right table is accepted', () => {
  const [, ...byR] = String(referenceBytes('exercise/r.txt')).split(/^== /m);

  test.each(byR.map((part) => part.match(/(\d+) (.*?)\n(.*)/s).slice(1)))(
    'with base %s, from R’s %s',
    (base, _, text) => {
      expect(check(text, Number(base)).hints).toEqual([]);
      expect(check(text.replace('0.84', '0.86'), Number(base)).correct).toBe(false);
    },
  );

  const rows = [0, 1, 2, 3].map((p) =>
    [1, 0.1, 0.01].flatMap((w) => [Math.sin(p * w).toFixed(3), Math.cos(p * w).toFixed(3)]),
  );
  const lines = (line) => rows.map(line).join('\n');

  test.each([
    JSON.stringify(rows),
    JSON.stringify(rows, null, 2),
    lines((row) => `['${row.join("', '")}']`),
    lines((row) => `[ ${row.map((cell) => `'${cell.padStart(7)}'`).join(', ')} ]`),
    lines((row) => `"${row.join('" "')}"`),
    lines((row, p) => `pos ${p}: ${row.join(' ')}`),
    lines((row, p) => `pos ${p}: [${row.join(', ')}]`),
    lines((row, p) => `Position ${p + 1} : ['${row.join("', '")}']`),
    lines((row, p) => `${p}: ${row.join(', ')}`),
    lines((row, p) => `p=${p} ${row.join(' ')}`),
    lines((row, p) => `PE(${p}) = [${row.join(' ')}]`),
    lines((row, p) => `[${p}] ${row.join(' ')}`),
    lines((row, p) => `位置 ${p} -> ${row.join(' ')}`),
    `d = 6\n\t0\t1\t2\t3\t4\t5\n${lines((row, p) => `pos ${p}:\t${row.join('\t')}`)}`,
  ])('as %j', (text) => {
    expect(check(text, 1000).hints).toEqual([]);
  });
});

test.each([
  ['[,1]\n[1,] 0.1\n[2,] 0.2\n[,1]\n[1,] 0.3\n[2,] 0.4', 'several tables'],
  ['[,1]\n[1,] 0.1\n [ reached getOption("max.print") -- omitted 3 rows ]', 'R left rows out'],
  ['[,1]\n[1,] 0.1\n[2,] 0.2\n[,2]\n[1,] 0.3', 'ragged'],
  ['[7] 0.1 0.2', 'outside any row'],
  ['pos 0: 0.1 0.2\npos 1: 0.3 O.4', 'line 2 holds "O.4"'],
])('%j is refused', (text, cause) => {
  expect(() => inspector.readText(text)).toThrow(cause);
});

test('an exercise with an unknown setting is refused', () => {
  const exercise = { positions: 4, d: 6 };
  expect(() => inspector.checkExercise('0 1', { ...exercise, base: 5 })).toThrow("'base'");
  expect(() => inspector.checkExercise('0 1', { ...exercise, convention: { bse: 5 } })).toThrow(
    "'bse'",
  );
});
