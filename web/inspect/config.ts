import { recordOf } from '../core/conform.ts';
import type { Config, Module, RopeConfig, Spectrum } from '../core/inspect/module.ts';
import { printable } from '../core/inspect/names.ts';
import { type ConfigOptions, checkedOptions } from '../core/inspect/options.ts';
import { digits, sentences } from './words.ts';

/** The layers that treat position in one way. */
export interface LayerReport {
  /** As the config names them, such as `sliding_attention`; empty if they are of several kinds. */
  kind: string;
  /** From 0; empty if the config does not tell. */
  indices: number[];
  rope: (RopeConfig & Spectrum) | undefined;
}

export interface ConfigFindings extends Omit<Config, 'rope' | 'scheme' | 'layers'> {
  /** Empty if all are alike. */
  layers: LayerReport[];
  description: string[];
}

export interface RopeReport extends ConfigFindings, RopeConfig, Spectrum {
  kind: 'rope';
  length: number;
}

export type ConfigReport = RopeReport | (ConfigFindings & { kind: 'no-rope'; scheme: string });

/** The config's own name for its scaling. */
export const ropeTypeOf = ({ typeName, scaling }: RopeConfig): string => typeName || scaling.type;

const listOf = (items: (string | number)[]): string =>
  new Intl.ListFormat('en-GB').format(items.map(String));

export const pairings = {
  adjacent: 'Its pairing is adjacent: column 2i turns with column 2i + 1.',
  'half-split': 'Its pairing is half-split: column i turns with column i + r/2.',
  unknown: 'Its pairing is unknown.',
};

const layoutCaveat =
  'The pairing holds for weights in the layout of transformers; "posenc probe FOLDER --search" tests that for GPT-NeoX, Llama and Qwen2.';

/** The scaling's type and the model's are the config's own names for them, and stay as they are. */
function describeRope(
  model: string,
  rope: RopeConfig,
  spectrum: Spectrum,
  length: number,
): string[] {
  const { rotaryDim, headDim, contextLength, scaling } = rope;
  const base = digits(rope.base);
  const turning = rotaryDim / 2 - rope.stillPairs;
  const ends = (lengths: Float64Array): string[] => [
    digits(lengths[0] ?? 0, 3),
    digits(lengths[turning - 1] ?? 0, 6),
  ];
  const [shortest, longest] = ends(spectrum.unscaledWavelengths);
  const [shortestScaled, longestScaled] = ends(spectrum.wavelengths);
  return sentences(
    model
      ? `This ${model} model uses RoPE with base ${base}, on r = ${rotaryDim} of each head's ${headDim} columns.`
      : `This model uses RoPE with base ${base}, on r = ${rotaryDim} of each head's ${headDim} columns.`,
    pairings[rope.pairing ?? 'unknown'],
    rope.unrotated > 0 &&
      `Its attention is latent: each head has ${rope.unrotated} more coordinates before these, which are not rotated.`,
    rope.stillPairs > 0 &&
      `Only the first ${turning} of its ${rotaryDim / 2} pairs turn; the others have the frequency 0.`,
    rope.sections.length > 0 &&
      `It is M-RoPE: its pairs are shared among ${rope.sections.length} axes of position, as ${listOf(rope.sections)}. ` +
        'In plain text, every axis has the same position.',
    contextLength !== undefined && `Its context length is ${contextLength}.`,
    `Unscaled, its wavelengths run from ${shortest} to ${longest} tokens.`,
    scaling.type !== 'default' &&
      `With "${ropeTypeOf(rope)}" scaling by ${digits(scaling.factor)}, at a sequence length of ${length}, ` +
        `they run from ${shortestScaled} to ${longestScaled} tokens.`,
    spectrum.attentionFactor !== 1 &&
      `Cosines and sines are multiplied by ${digits(spectrum.attentionFactor)}.`,
    rope.logitFactor !== 1 && `Attention scores are multiplied by ${digits(rope.logitFactor)}.`,
  );
}

/** "Layers 5, 11 and 17", or the first few and how many there are. */
function layersNamed({ kind, indices }: LayerReport): string {
  const mostListed = 8;
  const name = kind && kind !== 'no_rope' ? `"${printable(kind)}" ` : '';
  if (!indices.length) return name ? `The ${name}layers` : 'Some layers';
  const shown =
    indices.slice(0, mostListed).join(', ') + (indices.length > mostListed ? ', …' : '');
  return `The ${name}layers (${indices.length} in all: ${shown})`;
}

function describeLayer(layer: LayerReport): string {
  const { rope } = layer;
  const these = layersNamed(layer);
  if (!rope) return `${these} have no RoPE.`;
  const type = ropeTypeOf(rope);
  const what = `base ${digits(rope.base)} on ${rope.rotaryDim} of ${rope.headDim} columns`;
  if (type === 'default') return `${these} have ${what}, without scaling.`;
  return rope.scaling.factor === 1
    ? `${these} have ${what}, of the type "${type}".`
    : `${these} have ${what}, with "${type}" scaling by ${digits(rope.scaling.factor)}.`;
}

function describeLayers(layers: LayerReport[]): string[] {
  if (!layers.length) return [];
  const areListed = layers.every(({ indices }) => indices.length > 0);
  return [
    areListed
      ? 'Its layers differ, and are numbered from 0 here.'
      : 'Its layers differ, and this reading cannot tell which layer is of which kind.',
    ...layers.map(describeLayer),
  ];
}

function describeOther(model: string, scheme: string, isUnsure: boolean): string[] {
  if (!scheme && isUnsure) {
    return [
      model
        ? `How this ${model} model encodes position is unknown here.`
        : 'How this model encodes position is unknown here.',
    ];
  }
  if (scheme) {
    return [
      model ? `This ${model} model does not use RoPE.` : 'This model does not use RoPE.',
      `Its positional encoding is ${scheme}.`,
    ];
  }
  return [
    model
      ? `This ${model} model shows no sign of RoPE: its type is unknown here, and it has no RoPE setting.`
      : 'This model shows no sign of RoPE: it names no type, and it has no RoPE setting.',
  ];
}

export function inspectConfig(
  module: Module,
  config: Config,
  options: ConfigOptions,
): ConfigReport {
  const {
    rope,
    scheme,
    layers: groups,
    ...findings
  } = recordOf<Config>(module.fieldsOf('Config'), config, 'config');
  const asked = checkedOptions(options);
  const model = printable(findings.modelType);
  if (!rope) {
    const description = describeOther(model, scheme, findings.notUnderstood.length > 0);
    return { kind: 'no-rope', ...findings, scheme, layers: [], description };
  }
  const length = asked.length ?? rope.contextLength ?? rope.scaling.trainedLength;
  const spectrum = module.spectrum(rope, length);
  const layers = groups.map(({ kind, indices, rope: own }) => ({
    kind,
    indices,
    rope: own && { ...own, ...module.spectrum(own, length) },
  }));
  const [first = '', ...details] = describeRope(model, rope, spectrum, length);
  const description = sentences(
    layers.length ? `${first} That holds for only some of its layers.` : first,
    ...details,
    ...describeLayers(layers),
    Boolean(rope.pairing) && findings.format === 'transformers' && layoutCaveat,
    findings.missing.length > 0 &&
      `Defaults stand in for what the file leaves out: ${listOf(findings.missing.map(printable))}.`,
  );
  return { kind: 'rope', ...findings, ...rope, ...spectrum, layers, length, description };
}
