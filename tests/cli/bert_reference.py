"""Writes bert_reference.json: what Hugging Face's own BERT makes of two texts."""

import json
from pathlib import Path

from transformers import AutoModel, AutoTokenizer

NAME = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = ["Rosa had 31 shells. She gave 12 shells to Kofi. How many are left?", "Two unbuttered scones."]
# Every layer mixes all the columns, so a sample of them shows any fault.
COLUMN_STEP = 24

tokenizer, model = AutoTokenizer.from_pretrained(NAME), AutoModel.from_pretrained(NAME).eval()
texts, values = [], []
for text in TEXTS:
    tokens = tokenizer(text, return_tensors="pt")
    hidden = model(**tokens).last_hidden_state[0, :, ::COLUMN_STEP]
    texts.append(tokens["input_ids"][0].tolist())
    values += [round(value, 6) for value in hidden.flatten().tolist()]
reference = {"name": NAME, "texts": texts, "column_step": COLUMN_STEP, "values": values}
Path(__file__).with_suffix(".json").write_text(json.dumps(reference) + "\n")
