import { closeSync, ftruncateSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { python, safetensors, scratchFolder } from '../web/inspect/support.ts';
import { expectClose, reference, referenceBytes } from '../web/support.ts';
import {
  enter,
  linkOf,
  listen,
  numbersOf,
  panel,
  readout,
  serveSite,
  settled,
  useSite,
} from './harness.ts';

const site = useSite();
const folder = scratchFolder();
const open = (query = '', options = {}) => site.open(`#step=inspect${query}`, options);
const finding = (page, name = 'input') => panel(page, name).locator('.finding').textContent();
const evidence = (page) => panel(page, 'evidence').textContent();
const alert = (page) => page.getByRole('alert').textContent();
const meantBase = 'The base that was meant, if you know it';
const faults = (page) =>
  page.locator('[data-fault]').evaluateAll((all) => all.map((one) => one.dataset.fault));

const file = (name, bytes) => ({ name, mimeType: '', buffer: Buffer.from(bytes) });
const referenceFile = (path) => file(path.split('/').at(-1), referenceBytes(path));

async function bring(page, given, name = 'input') {
  await panel(page, name).locator('[type=file]').setInputFiles(given);
  await settled(page);
}

async function paste(page, text) {
  await panel(page, 'input').getByRole('textbox', { name: 'Or paste text' }).fill(text);
  await panel(page, 'input').getByRole('button', { name: 'Read the text' }).press('Enter');
  await settled(page);
}

async function pick(page, name, value) {
  await page.getByRole('combobox', { name, exact: true }).selectOption(value);
  await settled(page);
}

/** A checkpoint of float32 tables, each given as [rows, columns, its entry at a row and column]. */
function checkpoint(tables) {
  const [header, data] = [{}, []];
  let end = 0;
  for (const [name, [rows, cols, entry]] of Object.entries(tables)) {
    data.push(
      Float32Array.from({ length: rows * cols }, (_, i) =>
        entry(Math.floor(i / cols), i % cols, cols),
      ),
    );
    header[name] = {
      dtype: 'F32',
      shape: [rows, cols],
      data_offsets: [end, end + 4 * rows * cols],
    };
    end += 4 * rows * cols;
  }
  return safetensors(header, ...data);
}
const sinusoid = (p, j, d) => (j % 2 ? Math.cos : Math.sin)(p / 1e4 ** ((j - (j % 2)) / d));
const noise = (p, j) => Math.sin((31 * p + 17 * j + 1) ** 2);

test('a table gets its convention, family, fit, difference and a snippet that rebuilds it', async () => {
  const page = await open();
  await bring(page, referenceFile('tables/whisper_100x64_float16.safetensors'));
  expect(await finding(page)).toMatch(
    /concatenated, sine first, base 10000 .*d\/2-1.*no known fault/,
  );
  expect(await evidence(page)).toContain("Whisper's encoder");

  const [table, fitted] = [await numbersOf(page, 'The table'), await numbersOf(page, 'The fitted')];
  const gaps = table.map((row, p) => row.map((value, j) => value - fitted[p][j]));
  expectClose(await numbersOf(page, 'Difference'), gaps, 0);
  const snippet = await panel(page, 'evidence').locator('code').textContent();
  expectClose(python(`${snippet}\nprint(json.dumps(table.tolist()))`), table, 3e-4);
  expect(linkOf(page)).toEqual({ step: 'inspect' });
});

test('each kind of fault is named, with its slip and its fix', async () => {
  const page = await open();
  const cases = reference('faulty/manifest.json').files.filter(({ fault }) => fault);
  cases.push({
    file: '../tables/ctrl_lowprecision_400x32_bfloat16.safetensors',
    fault: 'low-precision-angles',
  });
  for (const { file, fault } of cases) {
    await bring(page, referenceFile(`faulty/${file}`));
    expect(await faults(page), file).toContain(fault);
    expect(await evidence(page)).toMatch(/Likely slip\s*\w.*Fix\s*\w/s);
  }
});

test('a learned table gets its similarity curve, and no fit', async () => {
  const page = await open();
  await bring(page, referenceFile('faulty/overwritten.npy'));
  expect(await finding(page)).toContain('learned or unexplained');
  expect(await evidence(page)).not.toMatch(/fitted|NumPy/);
  const table = await numbersOf(page, 'The table');
  const curve = await page
    .locator('posenc-view-chart')
    .evaluate(({ spec }) => [...spec.series[0].y]);
  const dots = table.map((row) => row.reduce((sum, value, j) => sum + value * table[0][j], 0));
  expectClose(curve, dots, 1e-12);
});

test('a link restores the example and the expected base, and the menu replaces a file', async () => {
  const page = await open('&example=slip');
  expect(await faults(page)).toEqual(['doubled-exponent']);
  await enter(page, meantBase, '1e8');
  await expect.poll(() => linkOf(page)['expect-base']).toBe('100000000');
  await page.reload();
  await settled(page);
  expect(await finding(page)).toMatch(/with a slip.*no known fault/);
  await bring(page, referenceFile('tables/xlnet_48x32.npy'));
  await pick(page, 'Example', 'slip');
  expect(await finding(page)).toContain('with a slip');
});

test('a base of 10000 can be stated, and withdrawn', async () => {
  const page = await open();
  await bring(page, referenceFile('reports/slips/exponent_halved.npy'));
  expect(await finding(page)).toContain('no known fault, but an ordinary slip');
  expect(await evidence(page)).toContain('exponent is −i/d');
  await enter(page, meantBase, '10000');
  await settled(page);
  expect(await faults(page)).toEqual(['wrong-base']);
  await expect.poll(() => linkOf(page)['expect-base']).toBe('10000');
  await enter(page, meantBase, '');
  await settled(page);
  expect(await faults(page)).toEqual([]);
  await page.getByText('Share or embed', { exact: true }).click();
  await page.getByText('Your own file or text is not included').waitFor();
});

test('files that come together are compared, and a folder is read by its config', async () => {
  const page = await open();
  const weights = ['faulty', 'right'].map((name) => `reports/rows_not_permuted/wq_${name}.npy`);
  await bring(page, weights.map(referenceFile));
  expect(await finding(page)).toMatch(/wq_faulty.* and .*wq_right.*4 heads of 16/);

  const model = [
    file('config.json', '{"model_type": "llama", "head_dim": 64, "rope_theta": 500000}'),
    file('model.safetensors', checkpoint({ 'q_proj.weight': [4, 4, noise], v: [4, 4, noise] })),
    file('tokenizer.json', '{}'),
  ];
  await bring(page, model);
  expect(await finding(page)).toContain('base 500000');
  expect(await panel(page, 'input').textContent()).toContain('posenc probe FOLDER --search');

  const path = join(folder, 'model');
  mkdirSync(path);
  writeFileSync(join(path, 'config.json'), '{"model_type": "bert"}');
  writeFileSync(join(path, 'notes.txt'), 'No table.');
  const slot = panel(page, 'input').locator('.slot');
  await slot.scrollIntoViewIfNeeded();
  const { x, y } = await slot.boundingBox();
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    await session.send('Input.dispatchDragEvent', { type, x: x + 9, y: y + 9, data });
  }
  await expect.poll(() => finding(page), { timeout: 10_000 }).toContain('does not use RoPE');
});

test('a bad link keeps its message', async () => {
  expect(await alert(await open('&expect-base=1'))).toContain('expect-base must be');
});

test('a file can be dropped, or chosen by keyboard, and the verdict is announced', async () => {
  const page = await open();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['0,1\n0.8415,0.5403\n0.9093,-0.4161\n'], 'mine.csv'));
    return transfer;
  });
  await page.locator('.prose').first().dispatchEvent('drop', { dataTransfer });
  await settled(page);
  expect(await finding(page)).toMatch(/mine\.csv.*3 × 2 table is a sinusoid/);
  expect(await evidence(page)).toContain('Undecided: A single pair');

  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose files' }).first().press('Enter');
  await (await chooser).setFiles(referenceFile('tables/vit_mae_2d_50x32.npy'));
  await expect
    .poll(() => page.locator('.unseen[role=status]').textContent(), { timeout: 10_000 })
    .toContain('50 × 32');
  expect(await evidence(page)).toContain('grid with 7 rows of 7');
});

test('a refusal stands beside the last good result, and the text stays', async () => {
  const page = await open();
  await paste(
    page,
    python(`print(json.dumps(str(np.sin(np.arange(9)[:, None] * [1, 1] + [0, np.pi / 2]))))`),
  );
  const good = await finding(page);
  expect(good).toMatch(/pasted text.*9 × 2 table is a sinusoid/);

  for (const [text, cause] of [
    ['[[0. 1. ... 0. 1.]]', 'set_printoptions'],
    ['0,1,0\n1,0\n', 'ragged'],
    ['[[0, nan], [1, 2]]', 'NaN'],
    ['', 'no table'],
    ['{"model_type": "llama", "rope_scaling": {"type": "wobble"}}', '"wobble" is unknown'],
  ]) {
    await paste(page, text);
    expect(await alert(page)).toContain(cause);
    expect(await page.locator('.slot textarea').first().inputValue()).toBe(text);
  }
  for (const [given, cause] of [
    [file('model.pt', [0x80, 2, 0x7d, 0x2e]), 'pickle'],
    [file('cut.npy', referenceBytes('tables/xlm_48x32.npy').subarray(0, 999)), 'truncated'],
    [file('nan.safetensors', checkpoint({ 'wpe.weight': [4, 4, () => Number.NaN] })), 'NaN'],
  ]) {
    await bring(page, given);
    expect(await alert(page)).toContain(cause);
  }
  expect(await finding(page)).toBe(`This result is of the earlier input. ${good}`);
  expect(await evidence(page)).toContain('of the earlier input: The pasted text');
  await pick(page, 'Example', 'paper');
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a checkpoint lists its likely tensors first, and markup in a name stays text', async () => {
  const page = await open();
  const markup = '<img src=x onerror=alert(1)> $x_1$.pos_embed';
  const tables = {
    '!weight': [8, 8, noise],
    [markup]: [16, 8, sinusoid],
    'wpe.weight': [9, 8, noise],
  };
  await bring(page, file('<b>$a$.safetensors', checkpoint(tables)));
  expect(await finding(page)).toMatch(/<b>\$a\$.*2 likely position tables. Choose/);
  const options = page.getByRole('combobox', { name: 'Tensor' }).locator('optgroup option');
  expect(await options.evaluateAll((all) => all.map(({ value }) => value))).toEqual([
    markup,
    'wpe.weight',
    '!weight',
  ]);

  await pick(page, 'Tensor', markup);
  expect(await finding(page)).toContain(markup);
  expect(await finding(page)).toContain('16 × 8 table is a sinusoid');
  expect(await page.locator('img').count()).toBe(0);
  await pick(page, 'Tensor', '!weight');
  expect(await finding(page)).toContain('8 × 8 table is learned');

  await bring(page, file('llama.safetensors', checkpoint({ q: [4, 4, noise], k: [4, 4, noise] })));
  expect(await finding(page)).toMatch(/no tensor that is named like.*config\.json/);
});

test('of a 5 GB checkpoint, the one position table is read', async () => {
  const [path, size] = [join(folder, 'large.safetensors'), 5e9];
  const header = {
    'wpe.weight': { dtype: 'F32', shape: [2, 2], data_offsets: [0, 16] },
    rest: { dtype: 'U8', shape: [size], data_offsets: [16, 16 + size] },
  };
  const start = safetensors(header, Float32Array.of(1, 2, 3, 4));
  const descriptor = openSync(path, 'w');
  writeFileSync(descriptor, start);
  ftruncateSync(descriptor, start.length + size);
  closeSync(descriptor);
  const page = await open();
  await bring(page, path);
  expect((await numbersOf(page, 'The table')).flat()).toEqual([1, 2, 3, 4]);
});

test('the work on a large table can be stopped and started again, and a sample is drawn', async () => {
  const page = await open();
  const input = panel(page, 'input');
  await input.evaluate((element) => {
    const observer = new MutationObserver(() => {
      if (!element.textContent.includes('Checking every cell')) return;
      observer.disconnect();
      element.querySelector('.halt').click();
    });
    observer.observe(element, { subtree: true, characterData: true, childList: true });
  });
  await bring(page, file('long.safetensors', checkpoint({ pe: [70_000, 32, sinusoid] })));
  expect(await finding(page)).toMatch(/^This result is of the earlier input. Marian/);
  await input.getByRole('button', { name: 'Start again' }).click();
  await settled(page);
  expect(await finding(page)).toMatch(/70000 × 32 .* no known fault/);
  expect(await evidence(page)).toContain('only one row in 137 is drawn');
  const row = Array.from({ length: 32 }, (_, j) => sinusoid(274, j, 32));
  expectClose((await numbersOf(page, 'The table'))[2], row, 1e-7);
});

test('a slow file is dropped once something else is chosen', async () => {
  const before = (page) =>
    page.addInitScript(() => {
      const { arrayBuffer } = Blob.prototype;
      const gate = Promise.withResolvers();
      window.release = gate.resolve;
      Blob.prototype.arrayBuffer = function () {
        window.reading = gate.promise.then(() => arrayBuffer.call(this));
        return window.reading;
      };
    });
  const page = await open('', { before });
  await page.locator('[type=file]').first().setInputFiles(file('slow.csv', '1,2\n3,5\n'));
  await page.waitForFunction(() => 'reading' in window);
  await pick(page, 'Example', 'fairseq');
  await page.evaluate(async () => {
    window.release();
    await window.reading; // the file's first bytes
    await new Promise((resolve) => setTimeout(resolve));
    await window.reading; // all of it
  });
  await settled(page);
  expect(await finding(page)).toContain('fairseq');
});

test('a config gives its wavelengths against the context, at the length asked for', async () => {
  const page = await open();
  const example = reference('rope.json').cases.find(({ name }) => name.includes('yarn'));
  await bring(page, file('config.json', JSON.stringify(example.config)));
  expect(await evidence(page)).toContain(example.pairing);
  expect(await readout(page, 'Rotated width')).toBe(example.rotary_dim);
  expect(await readout(page, 'Attention factor')).toBeCloseTo(example.attention_factor, 12);
  const curves = () =>
    page.locator('posenc-view-chart').evaluate(({ spec }) => spec.series.map(({ y }) => [...y]));
  const [after, , context] = await curves();
  expectClose(
    after.map((length, i) => length * example.inv_freq[i]),
    after.map(() => 2 * Math.PI),
    1e-5,
  );
  expect(context[0]).toBe(example.config.max_position_embeddings);
  expect(await finding(page, 'comparison')).toContain('Bring a second input');

  await pick(page, 'Example', 'trap');
  expect(await evidence(page)).toContain('silently becomes 10000 instead of 500000');
  await enter(page, 'Sequence length (0 for the context length)', '16384');
  const [stretched, unscaled] = await curves();
  expect(stretched.at(-1) / unscaled.at(-1)).toBeCloseTo((4 * 16384) / 8192 - 3, 9);

  await paste(page, '{"model_type": "bert"}');
  expect(await finding(page)).toContain('does not use RoPE');
  await paste(page, '{"model_type": "$new$", "head_dim": 8, "rope_theta": 100}');
  expect(await evidence(page)).toMatch(/"\$new\$" is unknown.*pairing is unknown/s);
});

test('two tables get a conversion that works', async () => {
  const page = await open('&second=late');
  expect(await finding(page, 'comparison')).toMatch(/permutation .* and a row offset.*row r \+ 2/);
  await bring(page, referenceFile('tables/distilbert_48x32.npy'));
  await bring(page, referenceFile('tables/marian_48x32.npy'), 'comparison');
  expect(await finding(page, 'comparison')).toContain('interleaved to concatenated');
  const snippet = await panel(page, 'comparison').locator('code').textContent();
  const tables = [await numbersOf(page, 'The first'), await numbersOf(page, 'The second')];
  const gap = python(`a, b = np.array(given)\n${snippet}\nprint(abs(a - b).max())`, tables);
  expect(gap).toBeLessThan(1e-6);
  await bring(page, file('notes.txt', 'No table.'), 'comparison');
  expect(await finding(page, 'comparison')).toMatch(/^This result is of the earlier input/);
  await pick(page, 'Second example', 'random');
  expect(await finding(page, 'comparison')).toContain('The tables differ');
});

test('two figures on a page keep their own input', async () => {
  const page = await site.open('embed.html#figure=inspect');
  await page.evaluate(() => document.body.append(document.createElement('posenc-inspect')));
  await settled(page);
  await page.locator('[type=file]').first().setInputFiles(referenceFile('faulty/transposed.npy'));
  await settled(page);
  const verdicts = await panel(page, 'input').locator('.finding').allTextContents();
  expect(verdicts).toEqual([
    expect.stringContaining('transposed.npy'),
    expect.stringContaining('Marian'),
  ]);
});

test('it works in a sandboxed frame', async () => {
  const files = await serveSite({ 'Access-Control-Allow-Origin': '*' });
  const host = await listen((_, response) =>
    response
      .setHeader('Content-Type', 'text/html')
      .end(
        `<iframe sandbox="allow-scripts" width="900" height="800" src="${files.url}embed.html#figure=inspect"></iframe>`,
      ),
  );
  onTestFinished(files.close);
  onTestFinished(host.close);
  const page = await site.open(host.origin, { wait: false, origins: [host.origin, files.url] });
  const [frame] = page.mainFrame().childFrames();
  await settled(frame);
  await paste(frame, '0,0\n0,0');
  expect(await faults(frame)).toEqual(['all-zero']);
  await bring(frame, referenceFile('faulty/transposed.npy'));
  expect(await faults(frame)).toEqual(['transposed']);
});

test('a step that does not use the inspector does not fetch it', async () => {
  const urls = [];
  const before = (page) => page.on('request', (request) => urls.push(request.url()));
  const page = await site.open('#step=learned', { before });
  const fetched = () => urls.some((url) => /inspect[^/]*\.wasm/.test(url));
  expect(fetched()).toBe(false);
  await page.goto(`${site.url}#step=inspect`);
  await expect.poll(fetched).toBe(true);
});

test.each(['light', 'dark'])(
  'each kind of result passes axe at 320 px, in %s',
  async (colorScheme) => {
    const page = await open('', { colorScheme, viewport: { width: 320, height: 700 } });
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core') });
    const tags = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
    const long = checkpoint({ [`${'long.'.repeat(30)}pos_embed`]: [16, 8, noise] });
    for (const show of [
      () => pick(page, 'Example', 'slip'),
      () => pick(page, 'Example', 'trap'),
      () => bring(page, file('a.safetensors', long)).then(() => paste(page, 'nothing')),
    ]) {
      await show();
      const { violations } = await page.evaluate((runOnly) => window.axe.run({ runOnly }), tags);
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    }
  },
);
