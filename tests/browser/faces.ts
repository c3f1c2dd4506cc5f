import { readFileSync } from 'node:fs';

/** Figures are set in the reader's own sans-serif face. These stand in for the extremes. */
export const faces = { narrow: 'roboto-condensed', tall: 'noto-sans', wide: 'dejavu-sans' };

/** A page's `before`, which has the site take one of `faces` for the system's face. */
export const withFace = (face) => async (page) => {
  const name = faces[face];
  const weights = [400, 700].map((weight) => [
    String(weight),
    readFileSync(
      `node_modules/@fontsource/${name}/files/${name}-latin-${weight}-normal.woff2`,
      'base64',
    ),
  ]);
  await page.addInitScript((weights) => {
    for (const [weight, data] of weights) {
      const bytes = Uint8Array.from(atob(data), (sign) => sign.charCodeAt(0));
      document.fonts.add(new FontFace('Trial', bytes, { weight }));
    }
  }, weights);
  await page.route(/\.(js|css)$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: (await response.text()).replaceAll('system-ui', 'Trial'),
    });
  });
};
