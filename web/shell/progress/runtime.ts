/** The part of the SCORM 1.2 run-time that the lesson uses. */
export interface Course {
  LMSInitialize(nothing: ''): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(nothing: ''): string;
  LMSFinish(nothing: ''): string;
}

export function courseAbove(start: Window | null): Course | undefined {
  for (let frame = start; frame; frame = frame.parent === frame ? null : frame.parent) {
    try {
      if ('API' in frame) return frame.API as Course;
    } catch {
      // A frame of another origin may still have the course above it.
    }
  }
  return undefined;
}

/** A run-time answers with text or a boolean, and throws if its window has gone. */
export function succeeds(call: () => unknown): boolean {
  try {
    return String(call()) === 'true';
  } catch {
    return false;
  }
}

/** Whether the course says that it has taken all of these values. */
export function send(course: Course, values: Record<string, string>): boolean {
  const accepted = Object.entries(values)
    .map(([name, value]) => succeeds(() => course.LMSSetValue(name, value)))
    .every(Boolean);
  return succeeds(() => course.LMSCommit('')) && accepted;
}

const answers = (): Promise<boolean> =>
  fetch(location.href, {
    method: 'HEAD',
    cache: 'no-store',
    signal: AbortSignal.timeout(15_000),
  }).then(
    () => true,
    () => false,
  );

/**
 * Makes a test of the connection, since Moodle says that a commit succeeded even without one. A
 * browser knows only of its own cable, so the server is asked too, if it let the page ask at first.
 */
export function connectionTest(): () => Promise<boolean> {
  const mayAsk = answers();
  return async () => navigator.onLine && (!(await mayAsk) || answers());
}
