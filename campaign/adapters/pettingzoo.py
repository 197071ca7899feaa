"""Any scenario as a PettingZoo environment, in which the sides act in turn."""

import secrets
from collections.abc import Iterator, Mapping
from os import PathLike
from typing import Any

import numpy as np

from campaign.adapters.actions import Draft, Grammar
from campaign.adapters.ground import Ground
from campaign.adapters.observations import Observer
from campaign.adapters.text import describe
from campaign.catalog import load
from campaign.engine.errors import CampaignError, IllegalOrderError, unknown
from campaign.engine.events import side_name
from campaign.engine.game import Game
from campaign.engine.options import whole
from campaign.engine.orders import Order
from campaign.engine.play import LARGEST_KEY
from campaign.engine.policies import Policy, check_policies
from campaign.engine.records import Array
from campaign.engine.result import DRAW, Result
from campaign.engine.scenario import Scenario
from campaign.report.chronicle import outcome
from campaign.report.terminal import printable

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    raise CampaignError(
        f'{error.name} is not installed: install campaign with its extra, "campaign[pettingzoo]"'
    ) from error

_MOST_SHOWN = 20


class CampaignEnv(AECEnv[str, Any, Any]):
    """The sides without a policy are its agents. An action is one word of an order."""

    metadata: dict[str, Any] = {  # noqa: RUF012
        "name": "campaign_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        scenario: Scenario | str | PathLike[str],
        *,
        policies: Mapping[str, Policy] | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise CampaignError(unknown("render_mode", render_mode, self.metadata["render_modes"]))
        self.render_mode = render_mode
        self.scenario = scenario if isinstance(scenario, Scenario) else load(scenario)
        check_policies(self.scenario, policies)
        self._policies = dict(policies or {})
        self.possible_agents = [side for side in self.scenario.sides if side not in self._policies]
        if not self.possible_agents:
            raise CampaignError("every side has a policy: leave one out, to be the agent")
        self._grammar = Grammar(self.scenario.setup.orders)
        self.actions = self._grammar.actions
        self.ground = Ground(self.scenario)
        self._observer = Observer(self.scenario, self.actions, self.ground)
        self.labels = self._observer.parts.labels
        self.action_spaces = {a: spaces.Discrete(len(self.actions)) for a in self.possible_agents}
        self.observation_spaces = {a: self._new_observation_space() for a in self.possible_agents}
        self.agents: list[str] = []
        self.result: Result | None = None
        self._seed, self._run = secrets.randbelow(LARGEST_KEY + 1), -1
        self._game: Game | None = None
        self._draft: Draft | None = None
        self._previous: dict[str, tuple[int, ...]] = {}
        self._seen: dict[str, Array] = {}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._known(agent)]

    @property
    def game(self) -> Game:
        """The game being played, to read or to fork. Give orders only through `step`."""
        if self._game is None:
            raise CampaignError("no game is being played: call reset() first")
        return self._game

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start run 0 of a seed, or without one the next run, or the run that the options name."""
        seed, run = (self._seed, self._run + 1) if seed is None else (seed, 0)
        run = (options or {}).get("run", run)
        self._game = Game(self.scenario, seed=seed, run=run, policies=self._policies)
        self._seed, self._run, self._previous, self.result = seed, run, {}, None
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._play_on()
        self._show()

    def step(self, action: int | None) -> None:
        """Add a word to the order. A masked action raises, and changes nothing."""
        if self.result and self.agents:
            if action is not None:
                raise IllegalOrderError(f"the game is over: the action must be None, not {action}")
            self._was_dead_step(None)
            return
        self._draft = draft = self._after(action)
        if (order := draft.order) is not None:
            self._previous[self.agent_selection] = draft.chosen
            self.game.apply(order)
            self._play_on()
        self._show()

    def observe(self, agent: str) -> dict[str, Array]:
        """What an agent can see. Its mask is all zeros unless it is to act."""
        if self._known(agent) not in self._seen:
            self._seen[agent] = self._observer.encode(self.game.view(agent))
        draft = self._draft if agent == self.agent_selection else None
        orders = draft.chosen if draft else (), self._previous.get(agent, ())
        return {
            "observation": self._observer.with_orders(self._seen[agent], *orders),
            "action_mask": draft.mask() if draft else np.zeros(len(self.actions), np.int8),
        }

    def unpack(self, observation: Array) -> dict[str, Array]:
        """The named parts of an observation's vector, or of a batch of them, without copying."""
        size = self._observer.parts.size
        if tuple(getattr(observation, "shape", ()))[-1:] != (size,):
            raise CampaignError(f'expected the array under "observation", which is {size:,} wide')
        return self._observer.parts.unpack(observation)

    def order_for(self, action: int) -> Order | None:
        """The order that an action would give now, or None if it would need more words."""
        return self._after(action).order

    def actions_for(self, order: Order) -> list[int]:
        """The actions that would give one of the legal orders, from here."""
        return self._pending().actions_for(order)

    def render(self) -> str | None:
        """What the agent to act can see and choose: returned if "ansi", printed if "human"."""
        self._show()
        return self._text() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Nothing is held open."""

    def _show(self) -> None:
        if self.render_mode == "human":
            print(self._text())

    def _text(self) -> str:
        return printable("\n".join(self._lines()))

    def _lines(self) -> Iterator[str]:
        yield from describe(self.scenario, self.game.view(self.agent_selection))
        if self.result:
            yield outcome(self.result)
            return
        draft = self._pending()
        legal = np.flatnonzero(draft.mask())
        yield f"{side_name(self.agent_selection)} chooses {draft}:"
        yield from (f"  {action}: {self.actions[action].word}" for action in legal[:_MOST_SHOWN])
        if len(legal) > _MOST_SHOWN:
            yield f"  and {len(legal) - _MOST_SHOWN:,} more"

    def _new_observation_space(self) -> spaces.Space[Any]:
        vector = spaces.Box(-np.inf, np.inf, (self._observer.parts.size,), np.float32)
        mask = spaces.Box(0, 1, (len(self.actions),), np.int8)
        return spaces.Dict({"observation": vector, "action_mask": mask})

    def _known(self, agent: str) -> str:
        if agent not in self.possible_agents:
            raise CampaignError(unknown("agent", agent, self.possible_agents))
        return agent

    def _pending(self) -> Draft:
        if self._draft is None:
            raise CampaignError("no agent is to act: call reset() to start a game")
        return self._draft

    def _after(self, action: Any) -> Draft:
        draft = self._pending()
        # A network's choice often comes as an array or a tensor of no dimensions.
        number = action.item() if getattr(action, "shape", None) == () else action
        try:
            return draft.after(whole(number, 0, len(self.actions) - 1, "an action"))
        except CampaignError as error:
            raise IllegalOrderError(f"{self.agent_selection}: {error}") from None

    def _play_on(self) -> None:
        """Let policies decide, and give forced orders, until an agent has a choice."""
        game, self._draft, self._seen = self.game, None, {}
        while (side := game.side) is not None:
            if side in self._policies:
                game.step()
                continue
            draft = Draft.begin(self._grammar, game.legal_orders())
            if (forced := draft.order) is None:
                self.agent_selection, self._draft = side, draft
                return
            self._previous[side] = draft.chosen
            game.apply(forced)
        self._end(game.finish())

    def _end(self, result: Result) -> None:
        """Each winner gets 1 and each loser -1. A draw gives all 0."""
        self.result, self.agent_selection = result, self.agents[0]
        for agent in self.agents:
            if result.winner != DRAW:
                self.rewards[agent] = 1.0 if result.measures[f"win:{agent}"] else -1.0
            self.terminations[agent] = True
            self.infos[agent] = {"winner": result.winner, "measures": dict(result.measures)}
        self._accumulate_rewards()
