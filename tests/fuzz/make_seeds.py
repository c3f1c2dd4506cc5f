"""Writes one small file of each form that the inspector reads, for the fuzzer to start from."""

import json
import shutil
import struct
import sys
from pathlib import Path

import numpy as np

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)

angles = np.outer(np.arange(4), [1, 0.01])
table = np.hstack([np.sin(angles), np.cos(angles)])

np.save(folder / "half.npy", table.astype("<f2")[None])
np.save(folder / "fortran.npy", np.asfortranarray(table[:3].astype(">f8")))
np.save(folder / "complex.npy", np.exp(1j * angles).astype("c8"))
np.save(folder / "integers.npy", np.arange(8, dtype="i2").reshape(2, 2, 2).T)
np.savez(folder / "archive.npz", pe=table[:2], ids=np.arange(3))
np.savetxt(folder / "savetxt.txt", table, header="a comment")

for dtype, size in {"BF16": 32, "F32": 64}.items():
    entry = {"dtype": dtype, "shape": [4, 4], "data_offsets": [0, size]}
    header = json.dumps({"__metadata__": {}, "wpe.weight": entry}).encode()
    data = table.astype("<f4").tobytes()[:size]
    (folder / f"{dtype}.safetensors").write_bytes(struct.pack("<Q", len(header)) + header + data)

rows = [";".join([str(i), *(f"{x:.3f}" for x in row)]) for i, row in enumerate(table)]
spreadsheet = "\r\n".join(["Title", ";0;1;2;3", *rows]).replace(".", ",")
(folder / "spreadsheet.csv").write_text(spreadsheet)
(folder / "printed.txt").write_text(repr(table.astype("f4")))
(folder / "cut.txt").write_text(np.array2string(table, threshold=1, edgeitems=1))
(folder / "list.json").write_text(json.dumps(table[:3].tolist()))
(folder / "twice.csv").write_text(",Unnamed: 0,0,1\n0,0,0.0,1.0\n1,1,0.8,0.5\n2,2,0.9,-0.4\n")
(folder / "long.tsv").write_text("".join(f"\t{a}\t{b}\n" for a, b in table[:, :2]))

reference = Path(__file__).parent / "../reference"
for case in json.loads((reference / "rope.json").read_text())["cases"]:
    (folder / f"{case['name']}.json").write_text(json.dumps({"text_config": case["config"]}))
for pattern in ["**/*.gguf", "reports/*/*.json", "checkpoint/*"]:
    for path in reference.glob(pattern):
        shutil.copyfile(path, folder / f"{path.parent.name}-{path.name}")
for record in map(json.loads, (reference / "configs/models.jsonl").open()):
    if "kinds" in record.get("cases", {}).get("defaults", {}):
        saved = json.dumps(record["saved"] | {"layer_types": None})
        (folder / f"{record['type']}.json").write_text(saved)
