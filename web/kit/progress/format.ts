import { answerKey, type Entry, type Notes } from './notes.ts';

/** The stored formats of a reader's progress. docs/formats.md shows each. */

type StoredEntry = [text: string, correct?: boolean | null, time?: number];

function pack({ text, correct, time }: Entry): StoredEntry {
  if (time) return [text, correct ?? null, time];
  return correct === undefined ? [text] : [text, correct];
}

function unpack(stored: unknown): Entry | undefined {
  const [text, correct = null, time = 0] = Array.isArray(stored) ? stored : [];
  if (typeof text !== 'string' || !Number.isFinite(time)) return undefined;
  if (correct === null) return { text, time };
  return typeof correct === 'boolean' ? { text, correct, time } : undefined;
}

/** Leaves out the values that `convert` makes nothing of. */
export function mapValues<From, To>(
  record: Record<string, From>,
  convert: (value: From, key: string) => To | undefined,
): Record<string, To> {
  const converted = Object.entries(record).map(([key, value]) => [key, convert(value, key)]);
  return Object.fromEntries(converted.filter(([, value]) => value !== undefined));
}

export const serialise = ({ edition, erasures, answers, jottings, visited }: Notes): string =>
  JSON.stringify({
    version: 2,
    edition,
    erasures,
    answers: mapValues(answers, pack),
    jottings: mapValues(jottings, pack),
    visited,
  });

/** JSON that no change of encoding can harm. */
export const inAscii = (json: string): string =>
  json.replace(/[^\n -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Format 1 held one answer for each question, with its seed. A blank Check left a blank answer. */
function answersOfFormat1(stored: Record<string, unknown>): Notes['answers'] {
  const answers: Notes['answers'] = {};
  for (const [question, answer] of Object.entries(stored)) {
    const { text, correct, seed } = Object(answer);
    const entry = unpack([text, correct]);
    if (entry && typeof seed === 'number' && (entry.text.trim() || entry.correct))
      answers[answerKey(question, seed)] = entry;
  }
  return answers;
}

/** The notes in stored text, less any damaged entry. Undefined if it is in no known format. */
export function deserialise(text: string): Notes | undefined {
  try {
    const { version, edition, erasures, answers, jottings, visited: steps } = JSON.parse(text);
    const visited = Array.isArray(steps) ? steps.filter((id) => typeof id === 'string') : [];
    if (version === 1)
      return { erasures: 0, answers: answersOfFormat1(answers ?? {}), jottings: {}, visited };
    if (version !== 2) return undefined;
    return {
      edition: Number.isInteger(edition) && edition > 1 ? edition : undefined,
      erasures: Number.isInteger(erasures) ? erasures : 0,
      answers: mapValues(answers ?? {}, unpack),
      jottings: mapValues(jottings ?? {}, unpack),
      visited,
    };
  } catch {
    return undefined;
  }
}
