"""Steps and random playouts a second of CPU time, beside a plain NumPy version of the game."""

import os
import statistics
import time

import gymnasium
import numpy as np

import parlor_gym

GAMES, ROUNDS = 4096, 7


class PlainGames:
    """4x4 with a table of rows, which is how a quick NumPy environment is usually written."""

    def __init__(self, count):
        self.random = np.random.default_rng(1)
        self.all = np.arange(count)
        slid = [self.slide([row >> 4 * i & 15 for i in range(4)]) for row in range(16**4)]
        self.rows = np.array([row for row, _ in slid], np.uint8)
        self.points = np.array([points for _, points in slid])
        self.boards = np.zeros((count, 4, 4), np.uint8)
        self.deal(self.all)
        self.look()

    @staticmethod
    def slide(row):
        tiles, result, points = [cell for cell in row if cell], [], 0
        while tiles:
            result.append(tiles.pop(0))
            if tiles and tiles[0] == result[-1]:
                result[-1] = tiles.pop(0) + 1
                points += 2**result[-1]
        return result + [0] * (4 - len(result)), points

    def spawn(self, which):
        cells = self.boards.reshape(-1, 16)
        chosen = (self.random.random((len(which), 16), np.float32) + (cells[which] == 0)).argmax(1)
        cells[which, chosen] = 1 + (self.random.random(len(which)) < 0.1)

    def deal(self, which):
        self.boards[which] = 0
        self.spawn(which)
        self.spawn(which)

    def look(self):
        turns = [lambda b: b, lambda b: b[:, :, ::-1], lambda b: b.swapaxes(1, 2),
                 lambda b: b[:, ::-1].swapaxes(1, 2)]
        self.after, self.gains = np.empty((4, *self.boards.shape), np.uint8), []
        for after, turn in zip(self.after, turns):
            wide = turn(self.boards).astype(np.uint16)
            rows = wide[..., 0] | wide[..., 1] << 4 | wide[..., 2] << 8 | wide[..., 3] << 12
            turn(after)[:] = self.rows[rows]
            self.gains.append(self.points[rows].sum(1))
        self.masks = (self.after != self.boards).any((2, 3)).T

    def step(self, actions):
        ended, moved = ~self.masks.any(1), self.masks[self.all, actions]
        rewards = np.choose(actions, self.gains)
        self.boards = self.after[actions, self.all]
        self.spawn(np.flatnonzero(moved))
        self.deal(np.flatnonzero(ended))
        self.look()
        return self.boards.copy(), rewards, moved


def stepping(envs, steps):
    actions = np.random.default_rng(1).integers(4, size=(64, GAMES))

    def work():
        for step in range(steps):
            envs.step(actions[step % 64])
        return steps * GAMES
    return work


def plain_playouts(plain):
    def work():
        moves = 0
        for _ in range(60):
            chances = plain.random.random((GAMES, 4), np.float32) + plain.masks
            moves += plain.step(chances.argmax(1))[2].sum()
        return moves
    return work


def portably(make):
    os.environ["PARLOR_GYM_PORTABLE"] = "1"
    try:
        return make()
    finally:
        del os.environ["PARLOR_GYM_PORTABLE"]


def make_envs():
    envs = gymnasium.make_vec("Parlor/2048-v0", num_envs=GAMES)
    envs.reset(seed=1)
    return envs


def play_out():
    return parlor_gym.play_out(200_000, seed=1).moves.sum()


def compare(what, works):
    """They take turns, and the last is the one that the others are compared with."""
    rates = {name: [] for name in works}
    for _ in range(ROUNDS):
        for name, work in works.items():
            began = time.process_time()
            rates[name].append(work() / (time.process_time() - began) / 1e6)
    for name, own in rates.items():
        ratio = statistics.median(a / b for a, b in zip(own, rates["NumPy"]))
        print(f"{what}, {name}: {statistics.median(own):.1f} million a second, {ratio:.0f} x NumPy")


plain = PlainGames(GAMES)
compare("steps", {"parlor_gym": stepping(make_envs(), 2000),
                  "portable": stepping(portably(make_envs), 2000), "NumPy": stepping(plain, 60)})
compare("playout moves", {"parlor_gym": play_out, "portable": lambda: portably(play_out),
                          "NumPy": plain_playouts(plain)})
