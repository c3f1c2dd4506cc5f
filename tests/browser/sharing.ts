import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { settled } from './servers.ts';

export async function openShare(site, path, options) {
  const page = await site.open(path, options);
  await page.getByText('Share or embed').click();
  await page.getByRole('textbox', { name: 'Link to this step' }).waitFor();
  return page;
}

export const pictureMenu = (page) => page.getByRole('combobox', { name: 'Picture to download' });

/** @param picture the start of its name, or its key */
export async function download(page, format, picture) {
  if (picture) {
    const options = await pictureMenu(page).evaluate((menu) =>
      [...menu.options].map(({ text, value }) => [text, value]),
    );
    const [, value] = options.find(([text, key]) => key === picture || text.startsWith(picture));
    await pictureMenu(page).selectOption(value);
  }
  const started = page.waitForEvent('download');
  await page.getByRole('button', { name: `Download ${format}` }).click();
  const file = await started;
  const bytes = readFileSync(await file.path());
  return { name: file.suggestedFilename(), bytes, text: bytes.toString() };
}

/** The text to copy, once it matches a pattern. */
export async function shared(page, name, pattern = /./) {
  const box = page.getByRole('textbox', { name });
  await expect.poll(() => box.inputValue(), { timeout: 40_000 }).toMatch(pattern);
  return box.inputValue();
}

/** Pastes a link into the address bar, or markup into a page 760 px wide, and gives the figure's frame. */
export async function paste(site, text) {
  const body = `<!doctype html><link rel="icon" href="data:,"><body style="margin:0">${text}`;
  const before = (page) =>
    page.route('**/teacher.html', (route) =>
      route.fulfill({ body, contentType: 'text/html; charset=utf-8' }),
    );
  const address = text.startsWith('<') ? 'teacher.html' : text;
  const page = await site.open(address, {
    before,
    wait: false,
    viewport: { width: 760, height: 900 },
  });
  const frame = page.frames().at(-1);
  await settled(frame);
  return frame;
}

export const panelsOf = (scope) =>
  scope.locator('[data-panel]').evaluateAll((cards) => cards.map(({ dataset }) => dataset.panel));

export async function expectFit(frame) {
  await frame.evaluate(() => document.fonts.ready);
  const spare = () => frame.evaluate(() => innerHeight - document.documentElement.offsetHeight);
  await expect.poll(spare).toBeGreaterThanOrEqual(0);
  expect(await spare()).toBeLessThan(100);
}

/** Runs the lab's one experiment in a frame, which then has its full height. */
export async function runIn(frame) {
  await frame.getByRole('button', { name: 'Run', exact: true }).click();
  await frame.locator('.finding').waitFor({ timeout: 60_000 });
  await settled(frame);
}
