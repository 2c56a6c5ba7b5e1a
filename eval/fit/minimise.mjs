import { addScaled, dot } from "./vectors.mjs";

const MAX_STEPS = 300;
const REMEMBERED_STEPS = 20;
/** A step that lowers the loss by less than this share is the last. */
const TOLERANCE = 1e-4;

/** L-BFGS from zero. `objective` gives the `loss` and `gradient` at a point, and must be strictly convex. */
export function minimise(objective, size) {
  const at = (point) => ({ point, ...objective(point) });
  const history = [];
  let here = at(new Float64Array(size));
  for (let step = 0; step < MAX_STEPS; step++) {
    const next = descend(here, uphill(here.gradient, history), at);
    if (here.loss - next.loss <= TOLERANCE * here.loss) return next.point;
    const move = addScaled(next.point.slice(), -1, here.point);
    const turn = addScaled(next.gradient.slice(), -1, here.gradient);
    history.unshift({ move, turn, curvature: dot(move, turn) });
    history.splice(REMEMBERED_STEPS);
    here = next;
  }
  throw new Error(`The fit did not settle in ${MAX_STEPS} steps.`);
}

/** The gradient, corrected by the curvature that the last steps met. `history` has the newest first. */
function uphill(gradient, history) {
  const rest = gradient.slice();
  const shares = history.map(({ move, turn, curvature }) => {
    const share = dot(move, rest) / curvature;
    addScaled(rest, -share, turn);
    return share;
  });
  const [newest] = history;
  const scale = newest ? newest.curvature / dot(newest.turn, newest.turn) : 1 / Math.sqrt(dot(rest, rest));
  return history.reduceRight(
    (direction, { move, turn, curvature }, i) =>
      addScaled(direction, shares[i] - dot(turn, direction) / curvature, move),
    rest.map((value) => value * scale),
  );
}

/** Halves the step until the loss falls by a fair part of what the slope promises. */
function descend(here, direction, at) {
  const slope = dot(here.gradient, direction);
  for (let length = 1; length > Number.EPSILON; length /= 2) {
    const next = at(addScaled(here.point.slice(), -length, direction));
    if (next.loss <= here.loss - 1e-4 * length * slope) return next;
  }
  return here;
}
