import { expect, test } from 'vitest';
import { useSite } from './harness.ts';
import { expectFit, openShare, panelsOf, paste, runIn, shared } from './sharing.ts';

const site = useSite();
const tokens = '=1 "<b>&amp; 猫\'';

test('the link, the iframe and the element restore the current state', async () => {
  const page = await openShare(
    site,
    `#step=add&d=4&layout=concatenated&tokens=${encodeURIComponent('a b')}`,
  );
  await page.getByRole('textbox', { name: 'Sentence', exact: true }).first().fill(tokens);
  for (const name of ['Link to this step', 'As an iframe', 'As an element']) {
    const copy = await paste(site, await shared(page, name, /猫|%E7%8C%AB/));
    const settings = await copy.locator('posenc-add').evaluate((figure) => figure.settings);
    expect(settings, name).toMatchObject({ tokens, d: '4', layout: 'concatenated' });
    expect('panels' in settings, name).toBe(name !== 'Link to this step');
  }
});

test('the link carries a sentence that its step does not use', async () => {
  const page = await openShare(site, '#step=distance&tokens=the+cat+sat');
  expect(await shared(page, 'Link to this step')).toContain('tokens=the+cat+sat');
});

test('a teacher chooses panels and controls, and the height follows', async () => {
  const page = await openShare(site, '#step=four-terms');
  const [main] = await panelsOf(page);
  const tick = (group, name) =>
    page.getByRole('group', { name: group }).getByRole('checkbox', { name });
  await tick('Panels to show', 'Check yourself').check();
  await tick('Controls to show', 'Sentence').uncheck();

  const frame = await paste(
    site,
    await shared(page, 'As an iframe', /question.*hide=tokens,tools/),
  );
  expect(await panelsOf(frame)).toEqual([main, 'question']);
  expect(await frame.getByRole('textbox', { name: 'Sentence' }).count()).toBe(0);
  expect(await frame.getByRole('slider', { name: 'First position' }).count()).toBe(1);
  await expectFit(frame);
});

test.each(['maps', 'free'])('the lab’s iframe of %s has room for a run', async (name) => {
  const page = await openShare(site, `#step=lab&panels=${name}`);
  const frame = await paste(site, await shared(page, 'As an iframe'));
  await runIn(frame);
  await expectFit(frame);
});
