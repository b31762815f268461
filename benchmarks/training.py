"""Times our training step against PyTorch's, turn by turn, on the same tokens and threads."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from statistics import median

import torch
from transformers import AutoModel

BACKBONE = "sentence-transformers/all-MiniLM-L6-v2"
THREADS = os.cpu_count() or 1
SHARD = 24
WARM_UP, ROUNDS = 3, 15
SETTINGS = [
    "model.parser=static/models/en.storysum",
    "data.validation=[]",
    f"training.batch={SHARD * THREADS}",
    f"training.shard={SHARD}",
]


def peer(bf16: bool) -> Callable[[list[list[int]]], float]:
    """A timed step of the backbone in transformers, set up as ours is."""
    model = AutoModel.from_pretrained(BACKBONE, add_pooling_layer=False, attention_probs_dropout_prob=0.0).train()
    model.embeddings.word_embeddings.requires_grad_(False)
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(parameters, lr=1e-6, fused=True)

    def step(texts: list[list[int]]) -> float:
        # The same tokens in rows of one length, so that the peer pays nothing for padding or masks.
        tokens = torch.tensor([token for text in texts for token in text])
        rows = tokens[: len(tokens) // len(texts) * len(texts)].view(len(texts), -1)
        start = time.perf_counter()
        with torch.autocast("cpu", dtype=torch.bfloat16, enabled=bf16):
            loss = model(rows).last_hidden_state.float().square().mean()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        return time.perf_counter() - start

    return step


def main() -> None:
    torch.set_num_threads(THREADS)
    peers = {"PyTorch f32": peer(bf16=False), "PyTorch bf16": peer(bf16=True)}
    rounds: list[dict[str, float]] = []
    command = ["target/release/examples/training-steps", *SETTINGS]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as ours:
        assert ours.stdin and ours.stdout
        for _ in range(WARM_UP + ROUNDS):
            print(file=ours.stdin, flush=True)
            times = json.loads(ours.stdout.readline())
            texts = times.pop("texts")
            rounds.append(times | {name: step(texts) for name, step in peers.items()})
            # PyTorch's threads spin for a while after their work.
            time.sleep(0.3)

    rounds = rounds[WARM_UP:]
    print(f"{THREADS} threads, {SHARD * THREADS} problems a step, PyTorch {torch.__version__}, medians of {ROUNDS}")
    for name in rounds[0]:
        print(f"{name:13} {1000 * median(times[name] for times in rounds):6.0f} ms")
    for name in peers:
        print(f"our backbone is {median(times[name] / times['backbone'] for times in rounds):.2f}× as fast as {name}")
    print(f"the whole step has {median(times['backbone'] / times['whole'] for times in rounds):.0%} of its throughput")


if __name__ == "__main__":
    main()
