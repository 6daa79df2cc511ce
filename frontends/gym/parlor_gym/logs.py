"""An episode as a Parlor log, which docs/protocol.md describes."""

import json
import os
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from parlor_gym.games import Games
from parlor_gym.rules import ACTIONS, WINNING_EXPONENT, Rules

MILLISECONDS_A_MOVE = 200  # the pace of its replay


def _position(game: Games, practice: bool) -> dict[str, Any]:
    ended = bool(game.terminated[0])
    won = game.boards[0].max() >= WINNING_EXPONENT
    return {
        "board": [[cell and 2**cell for cell in map(int, row)] for row in game.boards[0]],
        "score": int(game.scores[0]),
        "status": "won" if won else "lost" if ended else "playing",
        "turn": None if ended else 0,
    } | ({"practice": True} if practice else {})


@dataclass(frozen=True)
class Episode:
    """One game: its seed, its options and its legal actions."""

    seed: int
    rules: Rules = field(repr=False)
    actions: list[int] = field(repr=False)

    def _events(self, name: str) -> Iterator[dict[str, Any]]:
        game, practice = Games(1, self.rules), any(self.rules.opening)
        game.deal({0: self.seed}, self.rules.opening)
        identity = secrets.token_hex(7)
        yield {"event": "start", "format": 1, "id": identity, "game": "2048",
               "options": {"rules": self.rules.name, "size": self.rules.size},
               "seed": str(self.seed), "players": [name], "bots": [True], "ply": 0,
               **_position(game, practice)}
        for ply, action in enumerate(self.actions, 1):
            game.step(action, ())
            row, column = divmod(int(game.spawns[0]), self.rules.size)
            spawn = {"cell": f"{'abcdefgh'[column]}{row + 1}",
                     "value": 2**int(game.boards[0, row, column])}
            yield {"event": "move", "ply": ply, "seat": 0, "move": ACTIONS[action], "spawn": spawn,
                   **_position(game, practice)}
        end = _position(game, practice)
        yield {"event": "over", "id": identity, "ply": len(self.actions),
               "result": end["status"] if game.terminated[0] else "abandoned", **end, "turn": None}

    def save(self, path: str | os.PathLike[str], name: str = "agent") -> None:
        """Writes a log for `parlor replay`, `verify` and `review`, with `name` as its player."""
        if not (name.strip() and len(name) <= 32 and name.isprintable()):
            raise ValueError("a name has 1 to 32 printable characters")
        began = int(time.time() * 1000) - (len(self.actions) + 1) * MILLISECONDS_A_MOVE
        with open(path, "w", encoding="utf-8") as log:
            for seq, event in enumerate(self._events(name), 1):
                head = {"event": event["event"], "table": "gym", "seq": seq,
                        "time": began + seq * MILLISECONDS_A_MOVE}
                print(json.dumps(head | event, separators=(",", ":")), file=log)
