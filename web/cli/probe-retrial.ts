import type { Model, Models, Search, Switches, Trial } from '../core/model.ts';
import { beatenConfig } from './probe-verdict.ts';

const ordinaryText =
  'The ferry left the island a little after six, while most of the town was still asleep. A woman ' +
  'near the front had a box of seedlings on her knees, and she told the man beside her that they ' +
  'were for her sister, who had just moved into a house with a garden. He said that he had never ' +
  'been able to keep a plant alive. By the time they reached the other side it had begun to rain, ' +
  'so he carried the box to the bus stop, and she gave him one of the smallest pots to take home.';

/**
 * Whether a trial that has beaten the config beats it again on ordinary prose. The best of many
 * trials may only suit one text: a list of numbers is easier to predict under a smaller base.
 */
export async function winsAgain(
  models: Models,
  model: Model,
  switches: Switches,
  search: Search,
): Promise<boolean> {
  const [config, best] = [beatenConfig(model.facts, search), search.ranking[0]];
  if (!config || !best) return false;
  const ids = model.tokenize(ordinaryText).ids.slice(0, model.facts.maxTokens);
  const under = ({ pairing, base, rotaryDim }: Trial) =>
    models.finish(model.score(ids, { ...switches, pairing, base, rotaryDim }));
  const [before, after] = [await under(config), await under(best)];
  return after.meanLoss < before.meanLoss && models.differ(before.losses, after.losses);
}
