#!/usr/bin/env python3
"""Times the heat plate in PyTorch and JAX on the GPU, for comparison with `warpglass bench heat-gpu`."""

import argparse
import os
import time
from collections.abc import Callable
from typing import Any

RATE = 0.2
Run = Callable[[], float]  # Makes all the steps from the standard plate, and returns cell [1][N/2].


def warmed(plate: Any) -> Any:
    """The next values of the cells inside the walls."""
    across = plate[1:-1, :-2] + plate[1:-1, 2:]
    along = plate[:-2, 1:-1] + plate[2:, 1:-1]
    return RATE * (across + along) + (1 - 4 * RATE) * plate[1:-1, 1:-1]


def torch_run(size: int, steps: int) -> Run:
    import torch

    start = torch.full((size, size), 20.0, device="cuda")
    start[0] = 100

    @torch.compile
    def step(plate: Any) -> Any:
        along = torch.arange(size, device="cuda")
        inner = (along > 0) & (along < size - 1)
        return torch.where(inner[:, None] & inner[None, :], torch.nn.functional.pad(warmed(plate), (1, 1, 1, 1)), plate)

    def run() -> float:
        plate = start
        for _ in range(steps):
            plate = step(plate)
        return float(plate[1, size // 2])

    return run


def jax_run(size: int, steps: int) -> Run:
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    import jax
    import jax.numpy as jnp

    start = jnp.full((size, size), 20.0, jnp.float32).at[0].set(100)

    def step(_: int, plate: Any) -> Any:
        inner = (jnp.arange(size) > 0) & (jnp.arange(size) < size - 1)
        return jnp.where(inner[:, None] & inner[None, :], jnp.pad(warmed(plate), 1), plate)

    # Unrolled, the loop can alternate between two buffers instead of copying back after each step.
    advance = jax.jit(lambda plate: jax.lax.fori_loop(0, steps, step, plate, unroll=2))
    return lambda: float(advance(start)[1, size // 2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=16384)
    parser.add_argument("--steps", type=int, default=192)
    options = parser.parse_args()
    for name, prepare in (("torch.compile", torch_run), ("jax.jit", jax_run)):
        try:
            run = prepare(options.size, options.steps)
        except ImportError as missing:
            print(f"{name}: skipped, {missing}")
            continue
        value = run()  # The first run compiles.
        seconds = []
        for _ in range(3):
            began = time.perf_counter()
            run()
            seconds.append(time.perf_counter() - began)
        rate = options.size**2 * options.steps / min(seconds) / 1e9
        print(f"{name}: {rate:.0f} Gcell/s, and cell [1][{options.size // 2}] is {value:.4f}")


if __name__ == "__main__":
    main()
