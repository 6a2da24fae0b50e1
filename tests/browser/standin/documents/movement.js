import { randomID } from "../core/utils.js";

const METHODS = ["api", "config", "dragging", "keyboard", "paste", "undo"];

export function positionOf({ x, y, elevation, width, height, shape }) {
  const added = game.release.generation >= 14 ? { depth: 1, level: null } : {};
  return { x, y, elevation, width, height, shape, ...added };
}

/** On a grid, a diagonal step counts as one cell. A waypoint's action describes the segment arriving there. */
export function measurePath(grid, waypoints) {
  const segments = waypoints.slice(1).map((to, index) => {
    const from = waypoints[index];
    const measured = CONFIG.Token.movement.actions[to.action ?? "walk"].measure;
    const [across, down] = ["x", "y"].map((axis) =>
      measured ? Math.abs(to[axis] - from[axis]) / grid.size : 0,
    );
    const gridless = grid.type === CONST.GRID_TYPES.GRIDLESS;
    const distance = (gridless ? Math.hypot(across, down) : Math.max(across, down)) * grid.distance;
    return {
      distance,
      cost: distance * (to.terrain?.difficulty ?? 1),
      spaces: gridless ? 0 : Math.round(Math.max(across, down)),
      diagonals: gridless ? 0 : Math.round(Math.min(across, down)),
    };
  });
  const sum = (key) => segments.reduce((total, segment) => total + segment[key], 0);
  return {
    segments,
    distance: sum("distance"),
    cost: sum("cost"),
    spaces: sum("spaces"),
    diagonals: sum("diagonals"),
  };
}

/** Splits a path at its checkpoints into the `movement` objects that the hooks receive. */
export function* planLegs(token, path, method) {
  const isV14 = game.release.generation >= 14;
  if (!METHODS.includes(method) && !(isV14 && method === "hud")) throw new Error(`No such method: ${method}`);
  const pending = completePath(token, path);
  const chain = [];
  while (pending.length) {
    const id = randomID();
    const origin = positionOf(token._source);
    const passed = pending.splice(0, pending.findIndex((waypoint) => waypoint.checkpoint) + 1);
    const destination = positionOf(passed.at(-1));
    yield {
      id,
      chain: [...chain],
      origin,
      destination,
      method,
      passed: section(token, origin, passed, id),
      pending: section(token, destination, pending, null),
      history: {
        recorded: section(token, origin, []),
        unrecorded: section(token, origin, []),
        distance: 0,
        cost: 0,
      },
      constrained: false,
      recorded: false,
      ...(isV14 && { subpathId: chain[0] ?? id, split: false }),
    };
    chain.push(id);
  }
}

function completePath(token, path) {
  const action = token.movementAction ?? CONFIG.Token.movement.defaultAction;
  const defaults = {
    action,
    terrain: null,
    snapped: false,
    explicit: false,
    checkpoint: false,
    intermediate: false,
  };
  let previous = token._source;
  const waypoints = path.map((waypoint) => {
    previous = { ...defaults, ...positionOf(previous), ...waypoint, userId: game.userId };
    return previous;
  });
  waypoints.at(-1).checkpoint = true;
  return waypoints;
}

function section(token, start, waypoints, movementId) {
  const { segments, ...totals } = token.measureMovementPath([start, ...waypoints]);
  const costed = waypoints.map((waypoint, index) => ({
    ...waypoint,
    cost: segments[index].cost,
    movementId,
  }));
  return { waypoints: costed, ...totals };
}
