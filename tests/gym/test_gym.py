"""The installed parlor_gym package, beside Gymnasium's own code and the program in $PARLOR."""

import copy
import json
import os
import pickle
import subprocess
import sys
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import parlor_gym

ID = "Parlor/2048-v0"
NEARLY_WON = "1024,1024,0/0,0,0/0,0,2"
OPTIONS = [{}, {"size": 3}, {"size": 8, "rules": "twos"}, {"board": NEARLY_WON},
           {"board": NEARLY_WON, "rules": "twos"}]


@pytest.fixture(autouse=True)
def sandbox(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path))


def parlor(*arguments, typed=""):
    return subprocess.run([os.environ["PARLOR"], *arguments], input=typed, text=True, check=True,
                          stdout=subprocess.PIPE, timeout=60).stdout


def tiles(observation):
    return [[cell and 2**cell for cell in row] for row in observation.tolist()]


def play(env, most=3000):
    """Returns the last observation and info."""
    for action in np.random.default_rng(1).integers(4, size=most):
        observation, _, ended, _, info = env.step(action)
        if ended:
            break
    return observation, info


@pytest.mark.parametrize("options", OPTIONS[:3])
def test_gymnasiums_checker_has_no_complaint(options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(ID, render_mode="ansi", **options).unwrapped)


@pytest.mark.parametrize("seed", [0, 7, 2**64 - 1])
def test_a_seed_deals_parlors_games(seed):
    env = gymnasium.make(ID)
    boards = [tiles(env.reset(seed=seed)[0])]
    moves, score = "", 0
    for action in np.random.default_rng(1).integers(4, size=60):
        observation, reward, *_ = env.step(action)
        score += reward
        moves += parlor_gym.ACTIONS[action] + "\n"
        if tiles(observation) != boards[-1]:
            boards.append(tiles(observation))
    boards.append(tiles(env.reset()[0]))
    events = map(json.loads, parlor("--seed", str(seed), typed=moves + "new\n").splitlines())
    shown = [event for event in events if event["event"] in ("start", "move")]
    assert [event["board"] for event in shown] == boards
    assert shown[-2]["score"] == score


def test_an_illegal_action_changes_nothing_and_earns_nothing():
    env = gymnasium.make(ID, exponents=[[1, 2, 3], [0, 0, 0], [0, 0, 0]])
    before, info = env.reset(seed=1)
    assert info["action_mask"].tolist() == [0, 0, 0, 1]
    assert env.action_space.sample(info["action_mask"]) == 3
    twin = copy.deepcopy(env)
    after, reward, terminated, truncated, _ = env.step(0)
    assert (after == before).all() and (reward, terminated, truncated) == (0, False, False)
    assert data_equivalence(env.step(3), twin.step(3))


def test_a_generator_of_the_users_decides_the_game():
    boards = []
    for earlier_seed in (1, 2):
        env = gymnasium.make(ID).unwrapped
        env.reset(seed=earlier_seed)
        env.np_random = np.random.default_rng(5)
        boards.append(tiles(env.reset()[0]))
    assert boards[0] == boards[1]


def comparable(result):
    """Gymnasium leaves zeroes where an info is about no game."""
    *arrays, info = result
    final = info.get("final_info", {})
    return ([array.tolist() for array in arrays], [array.dtype for array in arrays], sorted(info),
            [one[key][one["_" + key]].tolist() for one in (info, final)
             for key in ("action_mask", "score") if one],
            [board is not None and board.tolist() for board in info.get("final_obs", [])])


@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_is_what_gymnasium_makes_of_single_games(mode):
    options = {"num_envs": 5, "size": 3, "max_episode_steps": 60}
    own = gymnasium.make_vec(ID, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(ID, vectorization_mode="sync",
                                vector_kwargs={"autoreset_mode": mode}, **options)
    assert isinstance(own, parlor_gym.VectorEnv2048) and own.metadata["autoreset_mode"] == mode
    assert (own.observation_space, own.action_space) == (theirs.observation_space,
                                                         theirs.action_space)
    assert comparable(own.reset(seed=3)) == comparable(theirs.reset(seed=3))
    endings = np.zeros(2, int)
    for actions in np.random.default_rng(1).integers(4, size=(400, 5)):
        result = own.step(actions)
        assert comparable(result) == comparable(theirs.step(actions))
        endings += result[2].sum(), result[3].sum()
        if mode is AutoresetMode.DISABLED and (ended := result[2] | result[3]).any():
            assert (comparable(own.reset(options={"reset_mask": ended}))
                    == comparable(theirs.reset(options={"reset_mask": ended})))
    assert endings.all()
    seeds = [9, None, 1, None, 2]
    assert comparable(own.reset(seed=seeds)) == comparable(theirs.reset(seed=seeds))


def test_results_are_not_overwritten_and_a_pickle_plays_on():
    envs = gymnasium.make_vec(ID, num_envs=40)
    envs.reset(seed=1)
    first = envs.step(np.zeros(40, np.uint8))
    kept, twin = copy.deepcopy(first), pickle.loads(pickle.dumps(envs))
    assert data_equivalence(envs.step([2] * 40), twin.step([2] * 40))
    assert data_equivalence(first, kept)


@pytest.mark.parametrize("action", [4, -1, 256, 2**40, 2**70, 1.0, "left", None, True, [0, 1]])
def test_a_bad_action_is_an_error_that_changes_nothing(action):
    env, envs = gymnasium.make(ID).unwrapped, gymnasium.make_vec(ID, num_envs=3)
    env.reset(seed=1), envs.reset(seed=1)
    with pytest.raises((TypeError, ValueError), match="action"):
        env.step(action)
    with pytest.raises((TypeError, ValueError), match="action"):
        envs.step([action] * 3)
    assert not env.episode().actions and not envs.episode(2).actions


@pytest.mark.parametrize("options, cause", [
    ({"size": 9}, "from 3 to 8"), ({"size": "4"}, "whole number"), ({"rules": "x"}, "classic"),
    ({"board": "2,0,0/0,3,0/0,0,0"}, "row 2: 3 is not a tile"), ({"board": "2,0/0"}, "equally"),
    ({"board": [[2] * 9] * 9}, "square"), ({"board": np.zeros((4, 4), int)}, "empty"),
    ({"board": "2,4,2/4,2,4/2,4,2"}, "nothing can move"), ({"exponents": [[31] * 3] * 3}, "to 30"),
    ({"board": NEARLY_WON, "size": 4}, "size is 4"), ({"render_mode": 1}, "render_mode"),
    ({"board": "2048,0,0/0,0,0/0,0,0", "rules": "twos"}, "already ended"),
])
def test_a_bad_option_names_its_cause(options, cause):
    for kind in (parlor_gym.Env2048, parlor_gym.VectorEnv2048):
        with pytest.raises((TypeError, ValueError), match=cause):
            kind(**options)


@pytest.mark.parametrize("kind", [parlor_gym.Env2048, parlor_gym.VectorEnv2048])
def test_bad_resets_and_early_steps_are_errors(kind):
    env = kind()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    for wrong in ({"seed": -1}, {"seed": 2**64}, {"options": {"size": 5}},
                  {"options": {"board": NEARLY_WON}}):
        with pytest.raises(ValueError):
            env.reset(**wrong)


@pytest.mark.parametrize("options", OPTIONS)
def test_an_episode_is_a_log_that_holds(options):
    env = gymnasium.make(ID, **options)
    env.reset(seed=11)
    observation, info = play(env, 700)
    env.unwrapped.episode().save("game.jsonl", name='Zo\u00eb "1"')
    assert "ok, 1 game" in parlor("verify", "game.jsonl")
    last = json.loads(parlor("replay", "game.jsonl", "--speed", "max").splitlines()[-1])
    assert (last["event"], last["board"], last["score"]) == ("over", tiles(observation),
                                                             info["score"])


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_a_vectors_episode_can_be_saved_after_its_autoreset(mode):
    envs = gymnasium.make_vec(ID, num_envs=33, autoreset_mode=mode)
    envs.reset(seed=1, options={"board": "2,2,0,0/0,0,0,0/0,0,0,0/0,0,0,64"})
    envs.action_space.seed(1)
    score, ended = 0, False
    while not ended:
        _, rewards, terminated, _, _ = envs.step(envs.action_space.sample())
        score, ended = score + rewards[32], terminated[32]
    envs.step(envs.action_space.sample())
    envs.episode(32, earlier=True).save("game.jsonl")
    assert json.loads(Path("game.jsonl").read_text().splitlines()[-1])["score"] == score
    assert "accuracy" in parlor("review", "game.jsonl", "--json")


def test_the_portable_path_plays_the_same_games(monkeypatch):
    usual = parlor_gym.play_out(20_000, seed=1)
    monkeypatch.setenv("PARLOR_GYM_PORTABLE", "1")
    assert data_equivalence(tuple(usual), tuple(parlor_gym.play_out(20_000, seed=1)))
    assert 1080 < usual.scores.mean() < 1110


def test_the_example_clearly_beats_random_play():
    example = Path(__file__).parents[2] / "docs/examples/agent.py"
    said = subprocess.check_output([sys.executable, example], text=True, timeout=300)
    random, agent = (int(line.split()[-1]) for line in said.splitlines())
    assert agent > 4 * random
    assert "ok" in parlor("verify", "agent.jsonl")
