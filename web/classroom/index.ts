/** What the command takes from the classroom. */
export { pathNamed } from '../steps/paths.ts';
export { collect, isLitter, type Submission } from './collect.ts';
export type { Upload } from './hand-in.ts';
export { marksCsv } from './marks-csv.ts';
export { pageOnPath, scormZip } from './packages.ts';
export { type ClassReport, missed, reportOn, type Tally } from './report.ts';
