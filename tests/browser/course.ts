import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished } from 'vitest';
import { goTo, listen, settled } from './harness.ts';

/** Launches a SCORM zip in a course that holds `cmi`. `leave` closes it and gives what is held then. */
export async function launchInCourse(site, zip, cmi = {}, settings = {}) {
  const files = unzipSync(zip);
  const [, launchFile] = strFromU8(files['imsmanifest.xml']).match(/scormtype="sco" href="(.*?)"/);
  const course = `<!doctype html><link rel="icon" href="data:,"><script src="runtime.js"></script><script>
    window.API = new Scorm12API({ logLevel: 5 });
    API.loadFromJSON({ cmi: ${JSON.stringify(cmi)} });
    window.refused = [];
    window.written = [];
    const set = API.LMSSetValue;
    API.LMSSetValue = (name, value) => {
      written.push(name);
      return set.call(API, name, value) === 'true' || refused.push(name);
    };
    </script><iframe src="${launchFile}" width="1200" height="800"></iframe>`;
  const served = {
    ...files,
    '': course,
    'runtime.js': readFileSync('node_modules/scorm-again/dist/scorm12.js'),
  };
  const server = await listen(({ url }, response) =>
    response
      .writeHead(200, {
        'content-type': `text/${url.endsWith('.js') ? 'javascript' : 'html'}; charset=utf-8`,
      })
      .end(served[url.slice(1)]),
  );
  onTestFinished(server.close);
  const page = await site.open(server.origin, {
    wait: false,
    origins: [server.origin],
    ...settings,
  });
  const frame = page.frames()[1];
  await settled(frame);

  const go = (step) => goTo(frame, step);
  const leave = async () => {
    await frame.goto('about:blank');
    expect(await page.evaluate(() => [refused, API.isTerminated(), localStorage.length])).toEqual([
      [],
      true,
      0,
    ]);
    const { core, suspend_data } = await page.evaluate(() => API.renderCMIToJSONObject().cmi);
    const { lesson_location, lesson_status, score } = core;
    return { suspend_data, core: { lesson_location, lesson_status, score } };
  };
  return { page, frame, go, leave };
}

export const gradeOf = ({ core }) => [core.lesson_status, core.score.raw];
