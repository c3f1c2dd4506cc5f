"""Writes model-steps.json: what transformers gives for the steps `encoder` and `position-ids`.

Usage: python make_model_steps.py. It needs torch and transformers, and downloads three models.
"""

import json
from pathlib import Path

import torch
import transformers
from torch.nn.functional import cross_entropy
from transformers import AutoModel, AutoModelForCausalLM, AutoTokenizer

torch.set_grad_enabled(False)
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
DECODERS = {"pythia": "EleutherAI/pythia-14m", "distilgpt2": "distilbert/distilgpt2"}
PAIRS = [
    ("dog bites man", "man bites dog"),
    ("dog bites man", "prices rose last year"),
    ("a flight from Paris to Rome", "a flight from Rome to Paris"),
]
HEADS_TEXT = "the old keeper climbed the stairs and lit the lamp"
TEXT = (
    "dog bites man. The old lighthouse keeper climbed the stairs every evening"
    " and lit the lamp before the boats came home."
)


def encoder(position):
    tokenizer = AutoTokenizer.from_pretrained(MINILM)
    model = AutoModel.from_pretrained(MINILM, attn_implementation="eager")
    if position == "off":
        model.embeddings.position_embeddings.weight.zero_()

    def read(text):
        return model(**tokenizer(text, return_tensors="pt"), output_attentions=True)

    def cosine(pair):
        a, b = (read(text).last_hidden_state[0].mean(0) for text in pair)
        return torch.cosine_similarity(a, b, 0).item()

    def most_attended(weights):
        reach = len(weights) // 2
        means = {k: weights.diagonal(k).mean().item() for k in range(-reach, reach + 1)}
        return max(means.items(), key=lambda item: item[1])

    attention = read(HEADS_TEXT).attentions
    return {
        "cosines": [cosine(pair) for pair in PAIRS],
        "heads": [[most_attended(head) for head in layer[0]] for layer in attention],
        "layer 1, head 8": attention[1][0, 8].tolist(),
    }


def decoder(name):
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    text = tokenizer(TEXT).input_ids
    count = list(range(len(text)))

    def losses(before, ids, visible=None):
        tokens = torch.tensor(before + text)
        mask = torch.tensor([visible]) if visible else torch.ones(1, len(tokens))
        logits = model(tokens[None], position_ids=torch.tensor([ids]), attention_mask=mask).logits
        return cross_entropy(logits[0, :-1], tokens[1:], reduction="none")[len(before) :].tolist()

    def with_full_cache(next_id):
        """Reads "dog bites" at 4 and 5, then one token at a time, keeping two entries."""
        output = model(torch.tensor([text[:2]]), position_ids=torch.tensor([[4, 5]]))
        logits, cache = list(output.logits[0]), output.past_key_values
        for step, token in enumerate(text[2:-1]):
            for layer in cache.layers:
                layer.keys, layer.values = layer.keys[:, :, -2:], layer.values[:, :, -2:]
            ids = torch.tensor([[next_id(step)]])
            output = model(torch.tensor([[token]]), position_ids=ids, past_key_values=cache)
            logits.append(output.logits[0, 0])
        return cross_entropy(torch.stack(logits), torch.tensor(text[1:]), reduction="none").tolist()

    alone, other = losses([], count), tokenizer("it rained.").input_ids
    padded = [0, 0] + [1] * len(text)
    # For each mistake, the losses without it and with it.
    return {
        "padding": [alone, losses([tokenizer.eos_token_id] * 2, list(range(len(padded))), padded)],
        "packing": [alone, losses(other, [*range(len(other)), *count])],
        "cache": [alone, losses([], [0, 1] + [0] * (len(text) - 2))],
        "eviction": [with_full_cache(lambda step: 6 + step), with_full_cache(lambda _: 2)],
    }


values = {
    "made_with": f"transformers {transformers.__version__}, torch {torch.__version__}",
    "pairs": PAIRS,
    "encoder": {position: encoder(position) for position in ("on", "off")},
    "decoders": {model: decoder(name) for model, name in DECODERS.items()},
}
rounded = json.loads(json.dumps(values), parse_float=lambda text: round(float(text), 5))
Path(__file__).with_name("model-steps.json").write_text(json.dumps(rounded) + "\n")
